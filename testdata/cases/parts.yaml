about: "A delimiter replaces, prepends and appends."
input: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: site}
  data:
    a: one/two
    b: three/four
    c: five/six
    url: https://old.example/old?x=old
    app.properties: |
      # port=1
      port=80
      host=barn
config:
- {sourceValue: X, targets: [{select: {}, fieldPaths: [data.a], options: {delimiter: /, index: 1}}]}
- {sourceValue: X, targets: [{select: {}, fieldPaths: [data.b], options: {delimiter: /, index: -1}}]}
- {sourceValue: X, targets: [{select: {}, fieldPaths: [data.c], options: {delimiter: /, index: 9}}]}
edits: {two: X, three: X/three, six: six/X}
---
about: "A source's index must exist."
config: [{source: {fieldPath: data.a, options: {delimiter: /, index: 2}}, targets: [{select: {}}]}]
error: [out of bounds, data.a]
---
about: "A pattern replaces every match, with the value as text."
config: [{sourceValue: '$1\0$&', targets: [{select: {}, fieldPaths: [data.url], options: {pattern: old}}]}]
edits: {old: '$1\0$&'}
---
about: "With a group, only the group."
config: [{source: {fieldPath: data.url, options: {pattern: '//(\w+)'}}, targets: [{select: {}, fieldPaths: ["data.[app.properties]"], options: {pattern: '(?m)^host=(.*)$'}}]}]
edits: {host=barn: host=old}
---
about: "A pattern that can match nothing does not match twice."
config: [{sourceValue: X, targets: [{select: {}, fieldPaths: [data.a], options: {pattern: .*}}]}]
edits: {one/two: X}
---
about: "Behind a wildcard, one match in the resource is enough."
config: [{sourceValue: X, targets: [{select: {}, fieldPaths: [data.*], options: {pattern: four}}]}]
edits: {four: X}
---
about: "No match is an error."
config: [{sourceValue: X, targets: [{select: {}, fieldPaths: [data.a], options: {pattern: nine}}]}]
error: [does not match, one/two]
---
about: "Unless it is optional."
stderr: [reaches no field]
config: [{sourceValue: X, targets: [{select: {}, fieldPaths: [data.a], options: {pattern: nine, optional: true}}]}]
---
about: "A template joins sources, which stay text."
env: {PORT: "${host}$$"}
files: {path.txt: "api"}
config:
- sources:
    host: {name: site}
    port: {env: PORT}
    path: {file: path.txt}
    query: {name: absent, default: 1.10}
  template: "https://${host}:${port}/${path}?${query}&$${x}&$(VAR)"
  targets: [{select: {}, fieldPaths: [data.a]}]
edits: {one/two: "https://site:${host}$$/api?1.10&${x}&$(VAR)"}
---
about: "A field of a file."
files: {versions.json: '{"web": {"tag": "1.10"}}'}
config: [{source: {file: versions.json, fieldPath: web.tag}, targets: [{select: {}, fieldPaths: [data.a]}]}]
edits: {one/two: '"1.10"'}
---
about: "An empty variable is absent."
env: {TAG: ""}
config: [{source: {env: TAG}, targets: [{select: {}, fieldPaths: [data.a]}]}]
error: [TAG is absent or empty]
---
about: "A default stands in for a missing field."
config: [{source: {name: site, fieldPath: data.absent, default: X}, targets: [{select: {}, fieldPaths: [data.a]}]}]
edits: {one/two: X}
---
about: "merge goes deep, and append adds what is not there."
input: |
  apiVersion: orchard.example/v1
  kind: Press
  metadata: {name: cider}
  spec:
    limits:
      cpu: {max: 1, min: 0} # cores
    args:
    - --fast
    json: '{"a": 1}'
config:
- {sourceValue: {cpu: {max: 2}, disk: 3}, targets: [{select: {}, fieldPaths: [spec.limits, spec.json], options: {mode: merge}}]}
- {sourceValue: [5], targets: [{select: {}, fieldPaths: [spec.args], options: {mode: append}}]}
edits: {"max: 1": "max: 2", "cores\n": "cores\n    disk: 3\n", "fast\n": "fast\n  - \"5\"\n", '"a": 1': '"a": 1, "cpu": {"max": 2}, "disk": 3'}
---
about: "merge needs maps."
config: [{sourceValue: {a: b}, targets: [{select: {}, fieldPaths: [spec.args], options: {mode: merge}}]}]
error: [needs a map to merge into]
---
about: "In place, a pattern that matches nothing fails, though its value stands in the text."
input: |
  apiVersion: orchard.example/v1
  kind: Press
  metadata: {name: cider}
  spec: {args: [--port=8080], mode: on, note: "it\'s"}
args: [--keep-history]
config: [{sourceValue: "80", targets: [{select: {}, fieldPaths: [spec.args.0], options: {pattern: 'timeout=(\d+)'}}]}]
error: [does not match]
---
about: "So does a path that finds no item."
args: [--keep-history]
config: [{sourceValue: "80", targets: [{select: {}, fieldPaths: ["spec.args.[=--timeout]"], options: {delimiter: "=", index: 1}}]}]
error: [has no item]
---
about: "A word that is a boolean keeps its spelling over another, and Go's escape of a quote is read."
config:
- {source: {fieldPath: spec.note}, targets: [{select: {}, fieldPaths: [spec.args.0]}]}
- {sourceValue: off, targets: [{select: {}, fieldPaths: [spec.mode]}]}
edits: {"mode: on": "mode: off", --port=8080: it's}
---
about: "A file of one line loses its line break where none can be meant."
input: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: site, labels: {version: one}}
  data: {image-ref: "web:two", whole: "three"}
files: {VERSION: "v1.2\r\n"}
config:
- source: {file: VERSION}
  targets:
  - {select: {}, fieldPaths: [metadata.labels.version, data.whole]}
  - {select: {}, fieldPaths: [data.image-ref], options: {delimiter: ":", index: 1}}
edits: {one: v1.2, two: v1.2, three: 'v1.2\r\n'}

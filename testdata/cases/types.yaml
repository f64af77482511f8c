about: "A CRD in the input gives types."
input: |
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: presses.orchard.example}
  spec:
    group: orchard.example
    names: {kind: Press, plural: presses}
    versions:
    - name: v1
      schema:
        openAPIV3Schema:
          properties:
            spec:
              properties: {count: {type: integer}, tag: {type: string}, port: {x-kubernetes-int-or-string: true}}
  ---
  apiVersion: orchard.example/v1
  kind: Press
  metadata: {name: cider}
  spec:
    count: FILL
    tag: 1
    port: http
    free: 5
    flag: yes
    word: text
    blank:
    env: [{name: A, value: 2}, {name: B}]
  ---
  apiVersion: v1
  kind: Pod
  metadata: {name: picker}
  spec:
    containers:
    - resources: {limits: {cpu: 1, memory: 1Gi}}
    hostNetwork: false
    volumes: [{secret: {defaultMode: 420}}]
config: [{sourceValue: "7", targets: [{select: {kind: Press}, fieldPaths: [spec.count, spec.tag, spec.port, spec.free, spec.word, spec.blank]}]}]
edits: {FILL: "7", "tag: 1": 'tag: "7"', "port: http": "port: 7", "free: 5": "free: 7", "word: text": 'word: "7"', "blank:": 'blank: "7"'}
---
about: "An env value is a string in any kind, unless a number stands there."
config: [{sourceValue: 7, targets: [{select: {kind: Press}, fieldPaths: [spec.env.*.value], options: {create: true}}]}]
edits: {"value: 2": "value: 7", "name: B": 'name: B, value: "7"'}
---
about: "A created field with no schema takes plain decimals and booleans, and nothing that would change."
config:
- {sourceValue: "7", targets: [{select: {kind: Press}, fieldPaths: [spec.a], options: {create: true}}]}
- {sourceValue: "true", targets: [{select: {kind: Press}, fieldPaths: [spec.b], options: {create: true}}]}
- {sourceValue: "1.10", targets: [{select: {kind: Press}, fieldPaths: [spec.c], options: {create: true}}]}
- {sourceValue: "007", targets: [{select: {kind: Press}, fieldPaths: [spec.d], options: {create: true}}]}
- {sourceValue: no, targets: [{select: {kind: Press}, fieldPaths: [spec.e], options: {create: true}}]}
stderr: [the schema of Press has no such field]
edits: {"B}]\n": "B}]\n  a: 7\n  b: true\n  c: \"1.10\"\n  d: \"007\"\n  e: \"no\"\n"}
---
about: "Numbers keep their spelling."
config:
- {sourceValue: 1.10, targets: [{select: {kind: Press}, fieldPaths: [spec.word]}]}
- {sourceValue: 9007199254740993, targets: [{select: {kind: Press}, fieldPaths: [spec.free]}]}
- {sourceValue: 0644, targets: [{select: {kind: Pod}, fieldPaths: [spec.volumes.0.secret.defaultMode]}]}
edits: {"word: text": 'word: "1.10"', "free: 5": "free: 9007199254740993", "420": "0644"}
---
about: "yes is a boolean to Kubernetes."
config: [{sourceValue: "false", targets: [{select: {kind: Press}, fieldPaths: [spec.flag]}]}]
edits: {"flag: yes": "flag: false"}
---
about: "A quantity takes text or a number."
config:
- {sourceValue: 500m, targets: [{select: {kind: Pod}, fieldPaths: [spec.containers.0.resources.limits.cpu]}]}
- {sourceValue: 1024, targets: [{select: {kind: Pod}, fieldPaths: [spec.containers.0.resources.limits.memory]}]}
edits: {"cpu: 1": "cpu: 500m", 1Gi: '"1024"'}
---
about: "The values of a copied map get their fields' types."
config: [{sourceValue: {rank: 5, live: true}, targets: [{select: {kind: Pod}, fieldPaths: [metadata.labels], options: {create: true}}]}]
edits: {"name: picker": 'name: picker, labels: {rank: "5", live: "true"}'}
---
about: "options.type comes first."
config: [{sourceValue: "7", targets: [{select: {kind: Press}, fieldPaths: [spec.word], options: {type: integer}}]}]
edits: {"word: text": "word: 7"}
---
about: "json and yaml serialise."
config:
- {sourceValue: {a: [1, "2"]}, targets: [{select: {kind: Press}, fieldPaths: [spec.tag], options: {type: json}}]}
- {sourceValue: {a: [1, "2"]}, targets: [{select: {kind: Press}, fieldPaths: [spec.word], options: {type: yaml}}]}
edits: {"tag: 1": "tag: '{\"a\":[1,\"2\"]}'", "word: text": "word: |\n    a:\n    - 1\n    - \"2\""}
---
about: "A map does not fit a string."
config: [{sourceValue: {a: b}, targets: [{select: {kind: Press}, fieldPaths: [spec.tag]}]}]
error: [spec.tag, a map does not fit, json or yaml]
---
about: "A scalar does not fit a list."
config: [{sourceValue: a, targets: [{select: {kind: Pod}, fieldPaths: [spec.volumes]}]}]
error: [takes a list]
---
about: "A number does not fit a boolean."
config: [{sourceValue: 5, targets: [{select: {kind: Pod}, fieldPaths: [spec.hostNetwork]}]}]
error: [takes a boolean]
---
about: "A fraction does not fit where an integer stands."
config: [{sourceValue: 1.5, targets: [{select: {kind: Press}, fieldPaths: [spec.free]}]}]
error: [options.type]
---
about: "kustomize has already turned 1.10 into 1.1."
config: [{sourceValue: 1.1, targets: [{select: {kind: Press}, fieldPaths: [spec.word]}]}]
env: {KUSTOMIZE_PLUGIN_CONFIG_ROOT: .}
error: [quote]

about: "The config's values are defaults, a values file wins over them, and --set over that."
input: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: site}
  data: {a: A, b: B, c: C, d: D}
files:
  prod.yaml: "db: {host: barn, port: 1.10}\nlist: [x, y]\n"
  more.json: '{"db": {"host": "shed"}}'
args: [--values, prod.yaml, --values, more.json, --set, "list[1]=p=q,r: [s]"]
config:
  values: {db: {host: local, user: me}}
  replacements:
  - {source: {values: db.host}, targets: [{select: {}, fieldPaths: [data.a]}]}
  - {source: {values: db.user}, targets: [{select: {}, fieldPaths: [data.b]}]}
  - {source: {values: db.port}, targets: [{select: {}, fieldPaths: [data.c]}]}
  - {source: {values: list.1}, targets: [{select: {}, fieldPaths: [data.d]}]}
edits: {"a: A": "a: shed", "b: B": "b: me", "c: C": 'c: "1.10"', "d: D": 'd: "p=q,r: [s]"'}
---
about: "A null in a values file takes a default away."
files: {prod.yaml: "tag: null\n"}
args: [--values, prod.yaml]
config: {values: {tag: old}, replacements: [{source: {values: tag}, targets: [{select: {}, fieldPaths: [data.a]}]}]}
error: [config.yaml, "tag: the values have no such field", --set]
---
about: "A .env file is a values file, and a file source reads its variables too."
files: {prod.env: "\ufeff# prod\r\nexport HOST=barn # here\r\nPASS=\"a#b\"\r\nTEXT=\"one\ntwo\"\n"}
args: [--values, prod.env]
config:
- {source: {values: HOST}, targets: [{select: {}, fieldPaths: [data.a]}]}
- {source: {file: prod.env, fieldPath: PASS}, targets: [{select: {}, fieldPaths: [data.b]}]}
edits: {"a: A": "a: barn", "b: B": "b: a#b"}
---
about: "A line of one that would be passed over is an error."
files: {prod.env: "HOST=barn\nswordfish\n"}
args: [--values, prod.env]
config: []
error: ["prod.env:2", NAME=VALUE]
hides: [swordfish]
---
about: "So is a # that may or may not start a comment."
files: {prod.env: "PASS=sword#fish\n"}
args: [--values, prod.env]
config: []
error: ["prod.env:1", quote the value]
hides: [sword]
---
about: "And a quote that is not closed."
files: {prod.env: "PASS=\"sword\n"}
args: [--values, prod.env]
config: []
error: ["prod.env:1", not closed]
---
about: "A values file must exist."
args: [--values, absent.yaml]
config: []
error: [cannot read absent.yaml]
---
about: "It must be YAML."
files: {prod.yaml: "a: 1\nb: [\n"}
args: [--values, prod.yaml]
config: []
error: ["prod.yaml:", not valid YAML]
---
about: "And hold a map."
files: {prod.txt: "HOST=barn\n"}
args: [--values, prod.txt]
config: []
error: ["prod.txt:1", ends in .env]
---
about: "--set names one value, and never goes through a scalar."
args: [--set, tag.major=swordfish]
config: {values: {tag: latest}}
error: ["--set tag.major: tag is a string"]
hides: [swordfish]
---
about: "A value for a Secret's data must say how it is encoded."
input: "{apiVersion: v1, kind: Secret, metadata: {name: key}, data: {a: ''}}"
args: [--set, pass=password, --explain]
config: [{source: {values: pass}, targets: [{select: {kind: Secret}, fieldPaths: [data.a]}]}]
error: [base64]
hides: ['"password"']
---
about: "self reads each target's own field, in a template, into the pod of any workload."
input: |
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, labels: {team: red}}
  spec: {template: {spec: {containers: [{name: one}]}}}
  ---
  apiVersion: batch/v1
  kind: CronJob
  metadata: {name: sweep, labels: {team: blue}}
  spec: {jobTemplate: {spec: {template: {spec: {containers: [{name: two}]}}}}}
  ---
  apiVersion: orchard.example/v1
  kind: Press
  metadata: {name: cider, labels: {team: green}}
  spec: {workers: [{template: {spec: {containers: [{name: three}]}}}]}
  ---
  apiVersion: v1
  kind: Service
  metadata: {name: hub}
config:
  namePrefix: p-
  values: {region: north}
  replacements:
  - sources: {name: {self: true}, team: {self: true, fieldPath: metadata.labels.team}, region: {values: region}}
    template: ${name}.${team}.${region}
    targets: [{select: {}, fieldPaths: ["$pod.spec.containers.*.env.[name=ID].value"], options: {create: true}}]
edits:
  "name: one": "name: one, env: [{name: ID, value: p-web.red.north}]"
  "name: two": "name: two, env: [{name: ID, value: p-sweep.blue.north}]"
  "name: three": "name: three, env: [{name: ID, value: p-cider.green.north}]"
  "metadata: {name: ": "metadata: {name: p-"
---
about: "A resource that lacks the field of self is an error."
config: [{source: {self: true, fieldPath: metadata.labels.team}, targets: [{select: {}}]}]
error: [Service hub, metadata.labels.team, is missing]
---
about: "Unless the source is optional."
config:
- {source: {self: true, fieldPath: metadata.labels.team, options: {optional: true}}, targets: [{select: {kind: Service|Press}}]}
- {source: {env: ABSENT, options: {optional: true}}, targets: [{select: {kind: Service}}]}
edits: {"name: cider": "name: green"}
---
about: "self is read once for each resource, whatever the targets write."
config:
- sources: {team: {self: true, fieldPath: metadata.labels.team}}
  template: ${team}-x
  targets: [{select: {name: web}, fieldPaths: [metadata.labels.team]}, {select: {name: web}}]
edits: {"name: web, labels: {team: red}": "name: red-x, labels: {team: red-x}"}
---
about: "A source stands for a namespace or a prefix, and one from the environment shows."
env: {STAGE: qa}
args: [--explain]
config:
  steps:
  - select: {kind: Service}
    namespace: {source: {kind: Press, fieldPath: metadata.labels.team}}
    namePrefix: {sources: {stage: {env: STAGE}}, template: "${stage}-"}
    nameSuffix: {source: {env: ABSENT, options: {optional: true}}}
stderr: ["→ qa-hub"]
edits: {"{name: hub}": "{name: qa-hub, namespace: green}"}
---
about: "Options that make no sense together say why."
config:
  namePrefix: {source: {self: true}}
  replacements:
  - {source: {self: true, kind: Pod}, targets: [{select: {}}]}
  - {source: {env: A, default: b, options: {optional: true}}, targets: [{select: {}}]}
  - {source: {values: a, fieldPath: b}, targets: [{select: {}}]}
  - {source: {value: a}, targets: [{select: {}}]}
error: [cannot use self, cannot go with kind, either takes its default, is a path already, use sourceValue]
---
about: "kpt's SetNamespace is a config, with its matcher."
input: |
  {apiVersion: v1, kind: Namespace, metadata: {name: old}}
  ---
  {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: old}}
  ---
  {apiVersion: v1, kind: ConfigMap, metadata: {name: b, namespace: other}}
config: {apiVersion: fn.kpt.dev/v1alpha1, kind: SetNamespace, metadata: {name: move}, namespace: barn, namespaceMatcher: old}
edits: {old: barn}
---
about: "So is its package context."
config: {apiVersion: v1, kind: ConfigMap, metadata: {name: kptfile.kpt.dev}, data: {name: barn, package-path: a/barn}}
edits: {old: barn, other: barn}

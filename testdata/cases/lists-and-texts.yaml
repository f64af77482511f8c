about: "mode: prepend adds at the front, and an item that is there is replaced where it stands."
config:
  replacements:
  - sourceValue: [{name: vpn}, {name: clone, image: git}, {name: wait}]
    targets: [{select: {kind: Pod}, fieldPaths: [spec.initContainers], options: {mode: prepend}}]
input: |
  apiVersion: v1
  kind: Pod
  metadata: {name: ci}
  spec:
    initContainers:
    # Gets the source.
    - {name: clone}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: texts}
  data: {stages: "- prod\n- 1.10\n", limits: '{"cpu": 2}', two: "a: 1\n---\nb: 2", word: prod}
  ---
  apiVersion: example.com/v1
  kind: Pipeline
  metadata: {name: shop}
  spec:
    stages: []
    limits: {memory: 1}
edits: {"  # Gets": "  - name: vpn\n  - name: wait\n  # Gets", "{name: clone}": "{name: clone, image: git}"}
---
about: "index means nothing to a mode, and is not passed over."
config: [{sourceValue: a, targets: [{select: {}, fieldPaths: [spec.stages], options: {mode: append, index: -1}}]}]
error: ["index counts the pieces", "mode: prepend"]
---
about: "format: yaml reads a text, or a whole file, as a list or a map."
config:
  replacements:
  - source: {name: texts, fieldPath: data.stages, options: {format: yaml}}
    targets: [{select: {kind: Pipeline}, fieldPaths: [spec.stages]}]
  - source: {file: limits.yaml, options: {format: yaml}}
    targets: [{select: {kind: Pipeline}, fieldPaths: [spec.limits], options: {mode: merge}}]
files: {limits.yaml: "\ufeff---\r\n# Ours.\r\ncpu: 2\r\n---\r\n"}
output: |
  {apiVersion: v1, kind: Pod, metadata: {name: ci}, spec: {initContainers: [{name: clone}]}}
  ---
  {apiVersion: v1, kind: ConfigMap, metadata: {name: texts}, data: {stages: "- prod\n- 1.10\n", limits: '{"cpu": 2}', two: "a: 1\n---\nb: 2", word: prod}}
  ---
  {apiVersion: example.com/v1, kind: Pipeline, metadata: {name: shop}, spec: {stages: [prod, 1.10], limits: {memory: 1, cpu: 2}}}
---
about: "Several documents are no one value."
config: [{source: {name: texts, fieldPath: data.two, options: {format: yaml}}, targets: [{select: {kind: Pipeline}, fieldPaths: [spec.limits]}]}]
error: ["needs one map or list, and the source holds several documents"]
---
about: "What format: yaml reads from a secret is secret."
config:
  replacements:
  - source: {env: LIMITS, secret: true, options: {format: yaml}}
    targets: [{select: {kind: Pipeline}, fieldPaths: [spec.limits], options: {mode: merge}}]
env: {LIMITS: '{"token": "sword\u0066ish"}'}
args: [--explain]
stderr: [spec.limits.token]
hides: [sword]
edits: {"memory: 1": "memory: 1, token: swordfish"}
---
about: "A text does not take the place of a list."
config: [{source: {name: texts, fieldPath: data.word}, targets: [{select: {kind: Pipeline}, fieldPaths: [spec.stages]}]}]
error: ["spec.stages: a string would take the place of a list", "format: yaml"]
---
about: "Nor does it in a merge."
config: [{sourceValue: {stages: "- a"}, targets: [{select: {kind: Pipeline}, fieldPaths: [spec], options: {mode: merge}}]}]
error: ["would take the place of a list"]
---
about: "Nor does a text that holds a map take the place of one."
config: [{source: {name: texts, fieldPath: data.limits}, targets: [{select: {kind: Pipeline}, fieldPaths: [spec.limits]}]}]
error: ["would take the place of a map"]
---
about: "type says that a scalar is meant."
config: [{sourceValue: all, targets: [{select: {kind: Pipeline}, fieldPaths: [spec.stages], options: {type: string}}]}]
edits: {"stages: []": "stages: all"}
---
about: "[a.b=x] matches a nested field, and creates one; a key that has the dot comes first."
config:
  replacements:
  - sourceValue: new
    targets:
    - select: {}
      fieldPaths:
      - clusters.[cluster.server=https://lab.example].cluster.proxy
      - clusters.[cluster.server=b].name
      - flat.[a.b=x].name
      - flat.[c\.d=y].name
      - clusters.[cluster.ports.0=80].name
      options: {create: true}
input: |
  apiVersion: example.com/v1
  kind: Config
  metadata: {name: c}
  clusters: [{name: lab, cluster: {ports: [80], server: "https://lab.example"}}]
  flat: [{a.b: x}, {a: {b: x}}]
edits:
  "name: lab": "name: new"
  'example"}}': 'example", proxy: new}}, {cluster: {server: b}, name: new}'
  "{a.b: x}, {a: {b: x}}": "{a.b: x, name: new}, {a: {b: x}}, {c.d: \"y\", name: new}"
---
about: "A patch replaces a disruption budget's selector whole, as kubectl's does, and merges a Deployment's."
config: [{sourceValue: {selector: {matchLabels: {tier: new}}}, targets: [{select: {}, fieldPaths: [spec], options: {mode: patch}}]}]
input: |
  {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: a}, spec: {selector: {matchLabels: {app: one}}}}
  ---
  {apiVersion: apps/v1, kind: Deployment, metadata: {name: a}, spec: {selector: {matchLabels: {app: two}}}}
edits: {"app: one": "tier: new", "app: two": "app: two, tier: new"}
---
about: "A resource that has a generateName may lose its name."
config: {remove: [{select: {}, fieldPaths: [metadata.name]}]}
input: |
  {apiVersion: batch/v1, kind: Job, metadata: {name: a, generateName: a-}}
  ---
  {apiVersion: batch/v1, kind: Job, metadata: {name: b, generateName: a-}}
edits: {"name: a, ": "", "name: b, ": ""}
---
about: "A reference does not follow it to an empty name."
config: {remove: [{select: {kind: ConfigMap}, fieldPaths: [metadata.name]}]}
input: |
  {apiVersion: v1, kind: ConfigMap, metadata: {name: a, generateName: a-}}
  ---
  {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {volumes: [{name: v, configMap: {name: a}}]}}
edits: {"name: a, ": ""}
---
about: "An entry of an HNCConfiguration with no group is of any group."
config: {propagate: {parents: {dev: team}}}
input: |
  {apiVersion: hnc.x-k8s.io/v1alpha2, kind: HNCConfiguration, metadata: {name: config}, spec: {resources: [{resource: networkpolicies}]}}
  ---
  {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: deny, namespace: team}}
edits:
  "namespace: team}}\n": |
    namespace: team}}
    ---
    apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    metadata:
      name: deny
      namespace: dev
      labels:
        hnc.x-k8s.io/inherited-from: team
        app.kubernetes.io/managed-by: hnc.x-k8s.io
---
about: "Where the schema refuses a text for a list, the message names format too."
config: [{sourceValue: "[a, b]", targets: [{select: {}, fieldPaths: [spec.containers.0.args]}]}]
input: |
  {apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, args: [c]}]}}
error: ["options.format: yaml reads a text as a list"]

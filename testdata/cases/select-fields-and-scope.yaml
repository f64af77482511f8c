about: "fieldSelector takes our paths, and all its terms must hold."
config:
  steps:
  - {namePrefix: a-, select: {fieldSelector: "spec.type=LoadBalancer, spec.ports.[name=a,b|http].port == 80"}}
  - {namePrefix: b-, select: {kind: Service, fieldSelector: "spec.type!=LoadBalancer,!spec.selector"}}
  - {namePrefix: c-, select: {fieldSelector: "data.[app.properties].db.hosts='x,y'"}}
  - {namePrefix: d-, select: {fieldSelector: "spec.ports.*.port=443,spec.publishNotReadyAddresses=true"}}
input: |
  {apiVersion: v1, kind: Service, metadata: {name: outer, namespace: shop}, spec: {type: LoadBalancer, ports: [{name: http, port: 80}]}}
  ---
  {apiVersion: v1, kind: Service, metadata: {name: inner}, spec: {selector: null, publishNotReadyAddresses: True, ports: [{port: 80}, {port: 443}]}}
  ---
  {apiVersion: v1, kind: ConfigMap, metadata: {name: files}, data: {app.properties: "db.hosts=x,y", bad.json: '{"a": [}'}}
  ---
  {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: reader}}
  ---
  {apiVersion: v1, kind: Namespace, metadata: {name: other}}
edits: {"name: outer": "name: a-outer", "name: inner": "name: d-b-inner", "name: files": "name: c-files"}
---
about: "A source and a reject may select by a field."
config:
  replacements:
  - source: {kind: Service, fieldSelector: spec.type}
    targets: [{select: {kind: Service}, reject: [{fieldSelector: spec.type}], fieldPaths: [spec.selector.app], options: {create: true}}]
edits: {"selector: null": "selector: {app: outer}"}
---
about: "A text that may hold the field but cannot be read is no ground for a guess."
config: {drop: [{select: {fieldSelector: "!data.[bad.json].a"}}]}
error: ["fieldSelector cannot test the field", "not valid JSON"]
---
about: "A term that is no term is a mistake in the config."
config: {drop: [{select: {fieldSelector: "spec.type in (a)"}}, {select: {fieldSelector: "a,"}}]}
error: ["at character 1, write PATH=TEXT", "at character 3"]
---
about: "scope goes by the kind, whether or not a namespace is set."
config:
  steps:
  - {nameSuffix: -c, select: {scope: Cluster}}
  - {nameSuffix: -n, reject: [{scope: Cluster}], select: {scope: Namespaced, kind: Service}}
edits: {reader: reader-c, outer: outer-n, inner: inner-n}
---
about: "A resource with no namespace gains none in its previous ids."
config:
  steps:
  - {namespace: pr, reject: [{kind: Namespace|ConfigMap}]}
  - {namePrefix: p-, select: {kind: ConfigMap}}
  - {nameSuffix: -x, select: {namespace: .+}}
  - {nameSuffix: -y, select: {name: files, namespace: ^$}}
edits: {"outer, namespace: shop": "outer-x, namespace: pr", "name: inner": "name: inner-x, namespace: pr", "name: files": "name: p-files-y"}
---
about: "However it is spelled, a move of what has no namespace leaves a Namespace alone, and may find nothing."
config:
  steps:
  - {namespace: pr, select: {namespace: "^()$|shop"}}
  - {namespace: pr, select: {kind: Service, namespace: ".{0}"}}
edits: {"namespace: shop": "namespace: pr", "name: inner": "name: inner, namespace: pr", "name: files": "name: files, namespace: pr"}
---
about: "A comparison is not taken for a key that nothing has."
config: {drop: [{reject: [{fieldSelector: spec.replicas>1}]}]}
error: [is not a valid field selector]
---
about: "The targets of a step reach what it selected at its start, and what it has made since, and nothing else."
config:
  steps:
  - select: {labelSelector: "!moved", name: a|new}
    namespace: new
    createNamespace: true
    labels: [{pairs: {moved: "1"}}]
    replacements: [{sourceValue: x, targets: [{select: {}, fieldPaths: [metadata.annotations.k], options: {create: true}}]}]
input: |
  {apiVersion: v1, kind: Service, metadata: {name: a}}
  ---
  {apiVersion: v1, kind: Service, metadata: {name: b}}
output: |
  {apiVersion: v1, kind: Namespace, metadata: {name: new, annotations: {k: x}}}
  ---
  {apiVersion: v1, kind: Service, metadata: {name: a, namespace: new, labels: {moved: "1"}, annotations: {k: x}}}
  ---
  {apiVersion: v1, kind: Service, metadata: {name: b}}
---
about: "A target that selects only what its step leaves out is not said to select nothing."
config: {steps: [{select: {name: a}, remove: [{select: {name: b}, fieldPaths: [metadata.labels], options: {optional: true, allowEmpty: false}}]}]}
stderr: [this reaches no field in any resource]

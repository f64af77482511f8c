about: "A prefix that makes a Service's name too long warns, though a ConfigMap may have it."
config: {namePrefix: integration-west-01-}
input: |
  {apiVersion: v1, kind: Service, metadata: {name: orchard-operator-controller-manager-metrics-service}}
  ---
  {apiVersion: v1, kind: ConfigMap, metadata: {name: orchard-operator-controller-manager-metrics-service}}
edits: {"name: ": "name: integration-west-01-"}
stderr: [Service integration-west-01-, "it has 71 characters, and the limit is 63"]
hides: [ConfigMap]
---
about: "A name and a namespace that no cluster accepts fail a strict run."
config: {strict: true, namePrefix: Feature/X_, namespace: Bad_NS}
input: |
  {apiVersion: v1, kind: Service, metadata: {name: a}}
error: ['"Feature/X_a" is not a valid name', '"Bad_NS" is not a valid namespace']
---
about: "Unfilled placeholders, and the freer names of roles, pass."
config: {strict: true, steps: [{namePrefix: "$${ENV}-", namespace: $(NS), select: {kind: Service}}, {namePrefix: "Team:", select: {kind: ClusterRole}}]}
input: |
  {apiVersion: v1, kind: Service, metadata: {name: "a"}}
  ---
  {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: "b"}}
edits: {'"a"': '"${ENV}-a", namespace: $(NS)', '"b"': '"Team:b"'}
---
about: "So does a name that came invalid."
config: {strict: true, namePrefix: p-}
input: |
  {apiVersion: v1, kind: Service, metadata: {name: APP_NAME}}
edits: {APP: p-APP}
---
about: "A label that a write made invalid warns, and one that came invalid does not."
config:
  - {sourceValue: feature/x, targets: [{select: {}, fieldPaths: [metadata.labels.branch, metadata.annotations.branch]}]}
input: |
  {apiVersion: v1, kind: Service, metadata: {name: a, labels: {branch: main, came: "no good"}, annotations: {branch: main}}}
edits: {main: feature/x}
stderr: ['metadata.labels.branch: "feature/x" is not a valid label value']
hides: [came, annotations]
---
about: "A created field that the schema lacks warns."
config:
  strict: true
  replacements:
  - {sourceValue: a, targets: [{select: {kind: CronJob}, fieldPaths: [spec.template.metadata.annotations.batch], options: {create: true}}]}
  - {sourceValue: "2", targets: [{select: {kind: Deployment}, fieldPaths: [spec.replcas], options: {create: true}}]}
input: |
  {apiVersion: batch/v1, kind: CronJob, metadata: {name: proof}, spec: {schedule: "@daily"}}
  ---
  {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}
error: ["spec.template: this field was created", spec.replcas, did you mean "replicas"]
---
about: "A CRD of the input is a schema too, but for where it keeps unknown fields."
config:
  - {sourceValue: a, targets: [{select: {kind: Press}, fieldPaths: [spec.sped, spec.extra.any], options: {create: true}}]}
input: |
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: presses.orchard.example}
  spec:
    group: orchard.example
    names: {kind: Press}
    versions:
    - name: v1
      schema:
        openAPIV3Schema:
          properties:
            spec: {properties: {speed: {type: string}, extra: {properties: {one: {}}, x-kubernetes-preserve-unknown-fields: true}}}
  ---
  {apiVersion: orchard.example/v1, kind: Press, metadata: {name: p}, spec: {extra: {one: b}}}
edits: {"one: b}": "one: b, any: a}, sped: a"}
stderr: [spec.sped, did you mean "speed"]
hides: [spec.extra]
---
about: "A value that is created beside valueFrom warns."
config:
  strict: true
  replacements:
  - {sourceValue: rye, targets: [{select: {}, fieldPaths: ["spec.containers.0.env.[name=FLOUR].value"], options: {create: true}}]}
input: |
  apiVersion: v1
  kind: Pod
  metadata: {name: oven}
  spec: {containers: [{name: a, env: [{name: FLOUR, valueFrom: {secretKeyRef: {name: pantry, key: flour}}}]}]}
error: [spec.containers.0.env.0, both value and valueFrom]

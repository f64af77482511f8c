about: "drop takes away whole resources, with their comments, and entries may overlap."
config:
  drop:
  - select: {scope: Cluster}
  - select: {kind: CustomResourceDefinition}
input: |
  # The kind.
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: presses.orchard.example}
  ---
  {apiVersion: v1, kind: Service, metadata: {name: outer}, spec: {type: LoadBalancer}}
  ---
  {apiVersion: v1, kind: Service, metadata: {name: inner}}
  ---
  {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: web}, spec: {defaultBackend: {service: {name: outer}}}}
edits:
  "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: presses.orchard.example}\n---\n": ""
---
about: "A reference to a dropped resource warns, also after a rename, and keeps the name that the cluster may have."
config:
  nameSuffix: -a
  drop: [{select: {kind: Service, fieldSelector: spec.type=LoadBalancer}}]
stderr: ["warning", "Service outer-a", "it is dropped, but Ingress web-a", "spec.defaultBackend.service.name"]
edits:
  "---\n{apiVersion: v1, kind: Service, metadata: {name: outer}, spec: {type: LoadBalancer}}\n": ""
  "{name: inner}": "{name: inner-a}"
  "{name: web}": "{name: web-a}"
---
about: "ignoreReferences says that the cluster has it."
config:
  drop: [{select: {name: outer}}]
  ignoreReferences: [{select: {kind: Ingress}}]
edits:
  "---\n{apiVersion: v1, kind: Service, metadata: {name: outer}, spec: {type: LoadBalancer}}\n": ""
---
about: "reject alone says what to keep."
config: {drop: [{reject: [{kind: CustomResourceDefinition}]}]}
args: [--explain]
stderr: [dropped, rejected by]
output: |
  {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: presses.orchard.example}}
---
about: "An entry that says nothing does not drop everything."
config: {drop: [{}, {reject: [{}]}]}
error: ["drop.0: needs select"]
---
about: "An entry that selects nothing warns."
config: {drop: [{select: {kind: Servise}}, {select: {kind: Job}, allowEmpty: true}]}
stderr: ['selects nothing; did you mean "Service"?']
hides: [Job]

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
---
about: "A reject that keeps nothing warns."
config: {drop: [{reject: [{kind: Typo}]}]}
input: |
  {apiVersion: v1, kind: Service, metadata: {name: outer}}
stderr: [reject keeps nothing]
edits: {"{apiVersion: v1, kind: Service, metadata: {name: outer}}\n": ""}
---
about: "Later entries of steps do not see what is dropped, and a referrer that they drop gives no warning."
config:
  steps:
  - drop: [{select: {name: outer}}]
  - {nameSuffix: -a, select: {kind: Service}}
  - drop: [{select: {kind: Ingress}}]
  - commonAnnotations: {a: b}
input: |
  {apiVersion: v1, kind: Service, metadata: {name: outer}}
  ---
  {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: web}, spec: {defaultBackend: {service: {name: outer}}}}
  ---
  {apiVersion: v1, kind: Service, metadata: {name: inner}}
edits:
  "{apiVersion: v1, kind: Service, metadata: {name: outer}}\n---\n{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: web}, spec: {defaultBackend: {service: {name: outer}}}}\n": ""
  "{name: inner}": "{name: inner-a, annotations: {a: b}}"
---
about: "A dropped resource is no source."
config:
  steps:
  - drop: [{select: {name: inner}}]
  - replacements: [{source: {name: inner}, targets: [{select: {kind: Ingress}}]}]
error: [inner]
---
about: "A referrer that moves afterwards still warns."
config: {steps: [{drop: [{select: {name: outer}}]}, {namespace: b, select: {kind: Ingress}}]}
stderr: ["it is dropped, but Ingress b/web"]
edits:
  "{apiVersion: v1, kind: Service, metadata: {name: outer}}\n---\n": ""
  "{name: web}": "{name: web, namespace: b}"
---
about: "Another resource may take the dropped one's name."
config:
  steps:
  - drop: [{select: {name: outer}}]
  - replacements: [{sourceValue: outer, targets: [{select: {name: inner}}]}]
edits:
  "{apiVersion: v1, kind: Service, metadata: {name: outer}}\n---\n": ""
  "{name: inner}": "{name: outer}"
---
about: "A name that a script left empty does not drop everything."
config: {drop: [{select: {name: ""}}]}
error: [conditions are all empty]

about: "The Namespace comes before what is in it, is labelled like the rest, and gets no prefix."
config:
  values: {n: 7}
  namespace: pr-${n}
  createNamespace: true
  namePrefix: p-
  labels: [{pairs: {a: b}}]
input: |
  # The shop.
  {apiVersion: v1, kind: ConfigMap, metadata: {name: web}}
edits:
  "# The shop.": "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: pr-7\n  labels:\n    a: b\n---\n# The shop."
  "{name: web}": "{name: p-web, namespace: pr-7, labels: {a: b}}"
---
about: "It stays when the resource that it goes before is dropped, and through propagate."
config: {namespace: shop, createNamespace: true, drop: [{select: {name: a}}], propagate: {}}
input: |
  apiVersion: v1
  kind: List
  items:
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: b}}
edits:
  "- {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}": "- apiVersion: v1\n  kind: Namespace\n  metadata:\n    name: shop\n    labels:\n      shop.tree.hnc.x-k8s.io/depth: \"0\"\n      hnc.x-k8s.io/included-namespace: \"true\""
  "{name: b}": "{name: b, namespace: shop}"
---
about: "A Namespace of the input is renamed, and none is added."
config: {namespace: shop, createNamespace: true}
input: |
  {apiVersion: v1, kind: Namespace, metadata: {name: old}}
  ---
  {apiVersion: v1, kind: ConfigMap, metadata: {name: web, namespace: old}}
edits: {old: shop}
---
about: "One that is outside the step stays, so another is added."
config: {steps: [{namespace: shop, createNamespace: true, select: {kind: ConfigMap}}]}
edits:
  "---\n": "---\napiVersion: v1\nkind: Namespace\nmetadata:\n  name: shop\n---\n"
  "namespace: old": "namespace: shop"
---
about: "It may take the place of a dropped first document."
config: {steps: [{drop: [{select: {kind: Namespace}}]}, {namespace: shop, createNamespace: true}]}
edits:
  "{apiVersion: v1, kind: Namespace, metadata: {name: old}}": "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: shop"
  "namespace: old": "namespace: shop"
---
about: "createNamespace needs to know which."
config: {createNamespace: true}
error: ["createNamespace: needs namespace beside it"]

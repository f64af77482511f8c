about: "A List's items are resources, and what is not a resource passes through."
config: {namePrefix: p-}
input: |
  # only a comment
  ---
  ---
  just: data
  name: "kept"
  ---
  apiVersion: v1
  kind: RoleList
  items:
  - {apiVersion: v1, kind: Role, metadata: {name: a}}
  ---
  {apiVersion: orchard.example/v1, kind: AllowList, metadata: {name: b}, items: [x]}
  ---
  {apiVersion: batch/v1, kind: Job, metadata: {generateName: c-}}
  ---
  {apiVersion: kustomize.config.k8s.io/v1beta1, kind: Kustomization, metadata: {name: "d"}}
  ...
edits: {"name: a": "name: p-a", "name: b": "name: p-b"}
---
about: "JSON stays JSON, also one object after another."
config: {namespace: "on"}
input: |
  {"apiVersion":"v1","kind":"Pod","metadata":{"name":"a"},"big":9007199254740993}
  {
  	"apiVersion": "v1",
  	"kind": "Pod",
  	"metadata": {
  		"name": "b"
  	}
  }
edits: {'"a"': '"a","namespace":"on"', '"b"': "\"b\",\n\t\t\"namespace\": \"on\""}
---
about: "CRLF, and a byte-order mark at the start of each joined file."
config: {namespace: barn}
input: "\ufeffkind: Pod\r\nmetadata:\r\n  name: a\r\n---\r\n\ufeffkind: Pod\r\nmetadata:\r\n  name: b"
edits: {"name: a": "name: a\r\n  namespace: barn", "name: b": "name: b\r\n  namespace: barn"}
---
about: "A resource whose metadata comes through a merge key."
config: {namePrefix: p-}
input: |
  kind: List
  items:
  - &base
    kind: Pod
    metadata: {name: a}
  - <<: *base
    kind: Service
output: |
  {kind: List, items: [{kind: Pod, metadata: {name: p-a}}, {kind: Service, metadata: {name: p-a}}]}
---
about: "No input gives no output."
config: {namePrefix: p-}
input: ""
stderr: [the input has no resource]
---
about: "Broken YAML names its line."
config: {namePrefix: p-}
input: "kind: Pod\nmetadata: {name: a}\n---\nkind: Pod\nmetadata:\n  name: b\n   labels: {}\n"
error: ["input:7", not valid YAML]
---
about: "An unclosed bracket."
config: []
input: "kind: Pod\nargs: [a,\nmetadata: {name: a}\n"
error: [not valid YAML]
---
about: "An alias cycle."
config: []
input: "kind: Pod\nspec: &a [*a]\n"
error: ["input:2", cycle]
---
about: "A damaged history is refused."
config: {namePrefix: p-}
input: "kind: Pod\nmetadata: {name: a, annotations: {krm-replace/history: '{\"version\":1'}}\n"
error: [Pod a, krm-replace/history, damaged]
---
about: "So is a newer one."
config: {namePrefix: p-}
input: "kind: Pod\nmetadata: {name: a, annotations: {krm-replace/history: 'version: 4'}}\n"
error: [newer krm-replace]
---
about: "Version 1 of the history, with every kind of entry, is read; plain output strips it."
config: {metadata: {name: prod}, namePrefix: live-}
input: |
  kind: Pod
  metadata:
    name: prod-b-x
    namespace: shop
    annotations:
      krm-replace/history: '{"version":1,"original":{"kind":"Job","name":"a","namespace":"old"},"renames":[{"by":"base","kind":"Pod"},{"by":"replacements=0a1b2c3d","name":"b"},{"by":"prod","prefix":"prod-"},{"by":"prod","up":1,"namespace":"shop"},{"by":"nameSuffix=-x","up":1,"suffix":"-x"}]}'
stderr: [must run again]
output: |
  {kind: Pod, metadata: {name: live-b-x, namespace: shop}}
---
about: "A no-break space is named as the cause."
config: []
input: "kind:\u00a0Pod\nmetadata: {name: a}\n"
error: [no-break space]
---
about: "So is a comment in JSON, which YAML would take for part of a key."
input: "{\n  // the app\n  \"kind\": \"Pod\", \"metadata\": {\"name\": \"a\"}\n}\n"
config: []
error: ["input:2", JSON has no comments]
---
about: "And a template that was not rendered."
input: "kind: Pod\nmetadata:\n  name: {{ .Name }}-web\n"
config: []
error: [template must be rendered]

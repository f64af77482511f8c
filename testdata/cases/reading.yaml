about: "A repeated key that the run does not use passes through without a word."
config: {strict: true, namePrefix: p-}
input: |
  kind: Pod
  metadata:
    name: web
    labels:
      app: first
      app: last
      tier: old
edits: {"name: web": "name: p-web"}
---
about: "Nor does a write beside it warn."
config: {strict: true, replacements: [{sourceValue: new, targets: [{select: {}, fieldPaths: [metadata.labels.tier]}]}]}
edits: {old: new}
---
about: "A write goes to the last of a repeated key."
config: [{sourceValue: new, targets: [{select: {}, fieldPaths: [metadata.labels.app]}]}]
edits: {last: new}
stderr: [metadata.labels.app, line 5, only the last counts]
---
about: "A source reads the last of a repeated key."
config: [{source: {kind: Pod, fieldPath: metadata.labels.app}, targets: [{select: {}, fieldPaths: [metadata.labels.tier]}]}]
edits: {old: last}
stderr: [metadata.labels.app, only the last counts]
---
about: "So does a selector."
config: [{sourceValue: new, targets: [{select: {labelSelector: app=last}, fieldPaths: [metadata.labels.tier]}]}]
edits: {old: new}
stderr: [metadata.labels.app, only the last counts]
---
about: "Two resources with no --- between them are one to kubectl, which every run says."
config: []
input: "kind: Pod\nmetadata: {name: a}\nkind: Pod\nmetadata: {name: b}\n"
stderr: [metadata, only the last counts]
---
about: "A key that a later << overrides is written after it, once."
config: [{sourceValue: new, targets: [{select: {}, fieldPaths: [data.tier]}]}]
input: |
  kind: ConfigMap
  metadata:
    name: c
    labels: &base {tier: old}
  data:
    tier: mine
    <<: *base
edits: {"  tier: mine\n  <<: *base\n": "  <<: *base\n  tier: new\n"}
stderr: [data.tier, only the last counts]
---
about: "In a document inside a string, a map's own key wins over <<, as its reader will have it."
config: [{sourceValue: new, targets: [{select: {}, fieldPaths: ["data.[app.yaml].tier"]}]}]
input: |
  kind: ConfigMap
  metadata: {name: c}
  data:
    app.yaml: |
      tier: mine
      <<: {tier: old}
edits: {mine: new}
---
about: "A !!binary scalar is the text that it encodes."
config: [{source: {kind: ConfigMap, fieldPath: data.a}, targets: [{select: {}, fieldPaths: [data.b]}]}]
input: "kind: ConfigMap\nmetadata: {name: c}\ndata:\n  a: !!binary aGVsbG8=\n  b: !!binary eA==\n"
edits: {"!!binary eA==": hello}
---
about: "Text that Go reads as a signed binary or octal number is quoted."
config:
- {sourceValue: "0b-1", targets: [{select: {}, fieldPaths: [data.a]}]}
- {sourceValue: "0o+7", targets: [{select: {}, fieldPaths: [data.b]}]}
input: "kind: ConfigMap\nmetadata: {name: c}\ndata:\n  a: one\n  b: two\n"
edits: {one: '"0b-1"', two: '"0o+7"'}
---
about: "The items of a typed List have its kind, and are not given one in the text."
config: [{sourceValue: new, targets: [{select: {group: apps, kind: Deployment}, fieldPaths: [spec.a]}]}]
input: "apiVersion: apps/v1\nkind: DeploymentList\nitems:\n- metadata: {name: a}\n  spec: {a: old}\n"
edits: {old: new}
---
about: "A template is not written into."
config: [{sourceValue: web, targets: [{select: {}, fieldPaths: [metadata.labels.team], options: {create: true}}]}]
input: "kind: Pod\nmetadata:\n  name: web\n  labels: {{ toYaml .Values.labels }}\n  note: old\n"
error: [metadata.labels]
---
about: "Nor is anything merged into it."
config: [{sourceValue: {team: web}, targets: [{select: {}, fieldPaths: [metadata.labels], options: {mode: merge}}]}]
error: [metadata.labels]
---
about: "A template is copied as its text."
config: [{source: {kind: Pod, fieldPath: metadata.labels}, targets: [{select: {}, fieldPaths: [metadata.note]}]}]
edits: {old: '"{{ toYaml .Values.labels }}"'}
---
about: "The history does not take the place of a template."
config: {namePrefix: p-}
args: [--keep-history]
input: "kind: Pod\nmetadata:\n  name: web\n  annotations: {{ toYaml .Values.notes }}\n"
error: ["input:4", must be rendered first]
---
about: "After a ---, kubectl would read only the first of two JSON objects."
config: []
input: |
  ---
  {"kind": "Pod", "metadata": {"name": "a"}}
  {"kind": "Pod", "metadata": {"name": "b"}}
error: ["input:3", between JSON objects]

about: "A source is read once, even if it is also a target."
kustomize: "Later targets get the value that earlier ones wrote."
config:
  replacements:
  - source: {kind: ConfigMap, fieldPath: data.host}
    targets:
    - select: {kind: ConfigMap}
      fieldPaths: [data.host]
      options: {delimiter: ".", index: -1}
    - select: {kind: ConfigMap}
      fieldPaths: [data.copy]
input: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: site}
  data:
    host: barn
    copy: unset
edits: {"host: barn": "host: barn.barn", unset: barn}

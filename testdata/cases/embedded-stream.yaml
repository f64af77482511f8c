about: "In a string of several documents, each one that has the field is written, and all are kept."
kustomize: "It drops every document but the first."
config:
  replacements:
  - sourceValue: debug
    targets:
    - select: {kind: ConfigMap}
      fieldPaths: ["data.[app.yaml].level"]
input: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: mill}
  data:
    app.yaml: |
      level: info
      ---
      profile: night
      ---
      level: info
edits: {info: debug}

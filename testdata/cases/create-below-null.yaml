about: "create fills in a key that was left blank."
kustomize: "It exits 0 and writes nothing."
config:
  replacements:
  - sourceValue: north
    targets:
    - select: {kind: ConfigMap}
      fieldPaths: [data.region]
      options: {create: true}
input: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: site}
  data:
edits: {"data:\n": "data:\n  region: north\n"}

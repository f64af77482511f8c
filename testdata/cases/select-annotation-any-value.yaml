about: "An annotation selector takes any value."
kustomize: "It refuses a value that could not be a label's."
config:
  replacements:
  - sourceValue: north
    targets:
    - select: {annotationSelector: "docs=https://orchard.example/a b"}
      fieldPaths: [data.region]
input: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: pears, annotations: {docs: "https://orchard.example/a b"}}
  data: {region: unset}
edits: {"region: unset": "region: north"}

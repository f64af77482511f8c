about: "namespace: default selects a resource that has no namespace, but not a cluster-scoped one."
kustomize: "It selects neither, until some step has stored a previous id."
config:
  replacements:
  - sourceValue: north
    targets:
    - select: {namespace: default}
      fieldPaths: [metadata.labels.region]
input: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: pears, labels: {region: unset}}
  ---
  apiVersion: v1
  kind: Namespace
  metadata: {name: barn, labels: {region: none}}
edits: {"region: unset": "region: north"}

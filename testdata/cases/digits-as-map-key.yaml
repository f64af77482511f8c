about: "Digits address a key where the node is a map."
kustomize: "It fails, taking the digits for a list index."
config:
  replacements:
  - sourceValue: barn/scale:80
    targets:
    - select: {kind: ConfigMap}
      fieldPaths: [data.9000]
input: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: tcp-services}
  data:
    "9000": unset
edits: {unset: "barn/scale:80"}

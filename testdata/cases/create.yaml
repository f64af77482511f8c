about: "create starts a document in a missing key that is named like one."
input: |
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: site
  data:
    run.sh: "#!/bin/sh\n"
    app.yaml: "level: info"
  ---
  apiVersion: v1
  kind: Pod
  metadata: {name: picker}
config: [{sourceValue: X, targets: [{select: {kind: ConfigMap}, fieldPaths: ["data.[new.json].a"], options: {create: true}}]}]
edits: {"info\"\n": "info\"\n  new.json: '{\"a\":\"X\"}'\n"}
---
about: "Behind a wildcard, it starts none."
config: [{sourceValue: X, targets: [{select: {kind: ConfigMap}, fieldPaths: [data.*.level], options: {create: true}}]}]
edits: {info: X}
---
about: "It makes no map where the schema has a string."
config: [{sourceValue: X, targets: [{select: {kind: Pod}, fieldPaths: [metadata.labels.app.kubernetes.io/name], options: {create: true}}]}]
error: ["metadata.labels.app: cannot create", takes a string, '"[a.b]"']
---
about: "Nor where it has a list."
config: [{sourceValue: X, targets: [{select: {kind: Pod}, fieldPaths: [spec.containers.image], options: {create: true}}]}]
error: [takes a list]
---
about: "Nor a list where it has a map."
config: [{sourceValue: X, targets: [{select: {kind: Pod}, fieldPaths: [spec.nodeSelector], options: {create: true, mode: append}}]}]
error: [takes a map]
---
about: "Nor bookkeeping."
config: [{sourceValue: X, targets: [{select: {kind: Pod}, fieldPaths: ["metadata.annotations.[krm-replace/history]"], options: {create: true}}]}]
stderr: [cannot be written]

about: "[=v] takes the items equal to v, if there are any."
kustomize: "It also overwrites every item that contains v."
config:
  replacements:
  - sourceValue: north
    targets:
    - select: {kind: Pod}
      fieldPaths: ["spec.containers.0.args.[=ZONE]"]
input: |
  apiVersion: v1
  kind: Pod
  metadata: {name: picker}
  spec:
    containers:
    - {name: main, args: [ZONE, --TIMEZONE]}
edits: {"[ZONE,": "[north,"}

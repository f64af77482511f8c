about: "A new name that a replacement copies into a reference is not taken for another resource's old name."
kustomize: "It renames the reference again, to x-x-a."
config:
  namePrefix: x-
  replacements:
  - source: {kind: ServiceAccount, name: a}
    targets:
    - select: {kind: Pod}
      fieldPaths: [spec.serviceAccountName]
input: |
  apiVersion: v1
  kind: ServiceAccount
  metadata: {name: a}
  ---
  apiVersion: v1
  kind: ServiceAccount
  metadata: {name: x-a}
  ---
  apiVersion: v1
  kind: Pod
  metadata: {name: picker}
  spec: {serviceAccountName: unset}
edits: {"{name: ": "{name: x-", unset: x-a}

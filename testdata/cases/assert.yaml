about: "Each field that fails is an error, in the final result, wherever assert is listed."
input: |
  apiVersion: v1
  kind: Pod
  metadata: {name: web, labels: {$(KEY): a}}
  spec:
    serviceAccountName: robot
    containers: [{name: a, image: "a:latest"}, {name: b, image: "b:latest"}, {name: c, image: "c:1", args: [$(LEFT)]}]
  ---
  apiVersion: v1
  kind: ServiceAccount
  metadata: {name: robot}
  ---
  apiVersion: v1
  kind: Secret
  metadata: {name: keys}
  data: {a: c3dvcmRmaXNo}
config:
  steps:
  - assert: [{select: {}, fieldPaths: ["**.image"], notMatches: ":latest$", message: pin every image}]
  - images: [{name: a, newTag: "2"}]
error: ['spec.containers.1.image: pin every image ("b:latest" matches ":latest$")']
hides: [containers.0, containers.2]
---
about: "Without paths it tests every string and key."
config: {assert: [{notMatches: '\$\(\w+\)'}]}
error: ["labels.$(KEY): the key matches", 'args.0: "$(LEFT)" matches']
---
about: "It sees references as they end, and changes nothing."
config: {namePrefix: p-, assert: [{fieldPaths: [spec.serviceAccountName], matches: ^p-}, {reject: [{kind: Pod}], notMatches: '\$\('}]}
edits: {"metadata: {name: ": "metadata: {name: p-", "Name: robot": "Name: p-robot"}
---
about: "It decodes if asked, and shows no secret."
config: {assert: [{select: {kind: Secret}, fieldPaths: [data.*], matches: ".{12}", options: {encoding: base64}}]}
error: ["data.a: (hidden) does not match"]
hides: [swordfish, c3dvcmRmaXNo]
---
about: "A path that reaches nothing anywhere warns, as it would pass for ever."
config: {assert: [{fieldPaths: ["**.imgae"], notMatches: latest}]}
stderr: [reaches no field]
---
about: "An entry needs a test."
config: {assert: [{select: {}}]}
error: [needs matches or notMatches]

about: "A value from the environment goes into a Secret, and into no explanation."
input: |
  apiVersion: v1
  kind: Secret
  metadata: {name: ledger}
  data:
    password: aHVudGVyMg==
    config.json: eyJ1c2VyIjogImh1bnRlcjIifQ==
  stringData:
    broken: "user: [hunter2"
  ---
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: picker, labels: {a: unset}}
  spec: {replicas: 1}
env: {PASSWORD: swordfish}
config: [{source: {env: PASSWORD}, targets: [{select: {kind: Secret}, fieldPaths: [data.password], options: {encoding: base64}}]}]
args: [--explain]
stderr: ["data.password: (hidden) → (hidden)"]
hides: [swordfish, c3dvcmRmaXNo, aHVudGVyMg, hunter2]
edits: {aHVudGVyMg==: c3dvcmRmaXNo}
---
about: "It must say how it is encoded."
env: {PASSWORD: swordfish}
config: [{source: {env: PASSWORD}, targets: [{select: {kind: Secret}, fieldPaths: [data.password]}]}]
error: [base64, none]
hides: [swordfish]
---
about: "A path goes on into base64."
config: [{sourceValue: swordfish, targets: [{select: {kind: Secret}, fieldPaths: ["data.[config.json].user"], options: {encoding: base64}}]}]
args: [--explain]
stderr: [hidden]
hides: [swordfish, hunter2]
edits: {eyJ1c2VyIjogImh1bnRlcjIifQ==: eyJ1c2VyIjogInN3b3JkZmlzaCJ9}
---
about: "A secret stays one through other resources."
config:
- {source: {kind: Secret, fieldPath: data.password, options: {encoding: base64}}, targets: [{select: {kind: Deployment}, fieldPaths: [metadata.labels.a]}]}
- {source: {kind: Deployment, fieldPath: metadata.labels.a}, targets: [{select: {kind: Deployment}, fieldPaths: [spec.replicas]}]}
args: [--explain]
error: [spec.replicas, does not fit]
hides: [hunter2, aHVudGVyMg]
---
about: "Or when it becomes a name."
env: {NAME: swordfish}
config:
- {source: {env: NAME, secret: true}, targets: [{select: {kind: Deployment}}]}
- {sourceValue: x, targets: [{select: {kind: Deployment}, fieldPaths: [spec.absent]}]}
args: [--explain]
error: [spec.absent]
hides: [swordfish]
---
about: "A pattern that misses does not show the text."
config: [{sourceValue: swordfish, targets: [{select: {kind: Secret}, fieldPaths: [data.password], options: {encoding: base64, pattern: absent}}]}]
error: [does not match]
hides: [hunter2, aHVudGVyMg, swordfish]
---
about: "Nor does an index out of bounds."
config: [{source: {kind: Secret, fieldPath: stringData.broken, options: {delimiter: /, index: 3}}, targets: [{select: {kind: Deployment}}]}]
error: [out of bounds]
hides: [hunter2]
---
about: "Nor text that is not base64."
config: [{source: {kind: Secret, fieldPath: stringData.broken, options: {encoding: base64}}, targets: [{select: {kind: Deployment}}]}]
error: [not base64]
hides: [hunter2]
---
about: "Nor a broken document inside."
config: [{sourceValue: x, targets: [{select: {kind: Secret}, fieldPaths: [stringData.broken.user]}]}]
error: [not valid JSON or YAML]
hides: [hunter2]
---
about: "Nor the parser, for a password that looks like an alias."
input: "kind: Secret\nmetadata: {name: a}\nstringData:\n  password: *hunter2\n"
config: {namePrefix: a-}
error: ["input:4", quote]
hides: [hunter2]
---
about: "Or like a tag."
input: "kind: Secret\nmetadata: {name: a}\nstringData:\n  password: !hunter2!x\n"
config: {namePrefix: a-}
error: ["input:4", quote]
hides: [hunter2]
---
about: "Nor a later step that complains of the value."
input: "{apiVersion: hnc.x-k8s.io/v1alpha2, kind: HierarchyConfiguration, metadata: {name: hierarchy}, spec: {parent: a}}"
env: {PARENT: SWORDFISH}
config: {replacements: [{source: {env: PARENT}, targets: [{select: {}, fieldPaths: [spec.parent]}]}], propagate: {}}
error: [cannot be the name]
hides: [SWORDFISH]
---
about: "The keys inside a Secret's value are part of it."
input: "{apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {tokens: '{\"hunter2\": \"admin\"}'}}"
config: [{sourceValue: guest, targets: [{select: {}, fieldPaths: [stringData.tokens.*]}]}]
args: [--explain]
stderr: [stringData.tokens]
hides: [hunter2]
edits: {admin: guest}
---
about: "Text that is not base64 in data, and base64 in stringData, both warn."
input: "{apiVersion: v1, kind: Secret, metadata: {name: a}, data: {b: b25l, c: dHdv}, stringData: {d: three}}"
config:
- {sourceValue: my pass, targets: [{select: {}, fieldPaths: [data.c]}]}
- {source: {fieldPath: data.b}, targets: [{select: {}, fieldPaths: [stringData.d]}]}
stderr: ["data.c: a Secret's data is base64", "stringData.d: a Secret's data is copied as base64"]
edits: {dHdv: my pass, three: b25l}
---
about: "A Secret's value is hidden where it turns up, though it is long or needs escapes."
input: |
  kind: Secret
  metadata: {name: s}
  stringData:
    a: 'swordfish"b\c'
    b: hunter2-0123456789-0123456789-0123456789-0123456789-0123456789-0123456789-0123456789-0123456789-0123456789-0123456789-0123456789
  ---
  kind: ConfigMap
  metadata: {name: c}
  data:
    a: 'swordfish"b\c' # copy
    b: hunter2-0123456789-0123456789-0123456789-0123456789-0123456789-0123456789-0123456789-0123456789-0123456789-0123456789-0123456789
    c: old
config:
- {source: {name: c, fieldPath: data.a}, targets: [{select: {name: c}, fieldPaths: [data.c]}]}
- {source: {name: c, fieldPath: data.b}, targets: [{select: {name: c}, fieldPaths: [data.c]}]}
- {sourceValue: new, targets: [{select: {name: c}, fieldPaths: [data.c]}]}
args: [--explain]
stderr: ['data.c: (hidden) → (hidden)', 'data.c: (hidden) → "new"']
hides: [swordfish, hunter2, "0123"]
edits: {"c: old": "c: new"}
---
about: "A value that is aimed at a Secret is hidden, though the target finds none."
files: {password.txt: Plum-Tree-77}
config: [{source: {file: password.txt}, targets: [{select: {kind: Secret, name: mistyped}, fieldPaths: [stringData.a]}]}]
args: [--explain]
stderr: [(hidden)]
hides: [Plum]
---
about: "Or names no kind, as only a Secret has stringData."
files: {password.txt: Plum-Tree-77}
config: [{source: {file: password.txt}, targets: [{select: {name: mistyped}, fieldPaths: [stringData.a]}]}]
args: [--explain]
stderr: [(hidden)]
hides: [Plum]
---
about: "secret: true hides a value from any source."
input: |
  kind: Secret
  metadata: {name: s}
  stringData: {url: "db://app:hunter2@ledger-1/shop"}
  ---
  kind: ConfigMap
  metadata: {name: c}
  data: {a: old, url: "db://app:hunter2@ledger-1/shop"}
files: {password.txt: Plum-Tree-77}
config: [{source: {file: password.txt, secret: true}, targets: [{select: {name: c}, fieldPaths: [data.a]}]}]
args: [--explain]
stderr: [(hidden)]
hides: [Plum]
edits: {"a: old": "a: Plum-Tree-77"}
---
about: "secret: false shows a value from the environment."
env: {REGION: north-1}
config: [{source: {env: REGION, secret: false}, targets: [{select: {name: c}, fieldPaths: [data.a]}]}]
args: [--explain]
stderr: ['data.a: "old" → "north-1"']
edits: {"a: old": "a: north-1"}
---
about: "And the part that it takes of a Secret's value, but not the rest."
config:
- source: {name: s, fieldPath: stringData.url, secret: false, options: {delimiter: "@", index: 1}}
  targets: [{select: {name: c}, fieldPaths: [data.a, data.url]}]
args: [--explain]
stderr: ['data.url: (hidden) → "ledger-1/shop"']
hides: [hunter2]
edits: {'a: old, url: "db://app:hunter2@ledger-1/shop"': 'a: ledger-1/shop, url: "ledger-1/shop"'}

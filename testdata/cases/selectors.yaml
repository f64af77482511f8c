about: "A regex is anchored as a whole."
input: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: app-1, namespace: barn, labels: {tier: web, rank: "5"}}
  data: {v: one}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: my-app-2, labels: {tier: db}, annotations: {note: "a, b"}}
  data: {v: two}
  ---
  apiVersion: orchard.example/v1
  kind: Press
  metadata: {name: app-3}
  data: {v: three}
config: [{sourceValue: X, targets: [{select: {name: 'app-\d'}, fieldPaths: [data.v]}]}]
edits: {one: X, three: X}
---
about: "The core group is the empty string."
config: [{sourceValue: X, targets: [{select: {group: ^$}, fieldPaths: [data.v]}]}]
edits: {one: X, two: X}
---
about: "A regex that does not ask for default does not take an unset namespace."
config: [{sourceValue: X, targets: [{select: {namespace: .+}, fieldPaths: [data.v]}]}]
edits: {one: X}
---
about: "Label operators, and an empty reject entry, which rejects nothing."
config: [{sourceValue: X, targets: [{select: {labelSelector: "tier in (web, db),rank>4,!absent"}, reject: [{}], fieldPaths: [data.v]}]}]
edits: {one: X}
---
about: "!= takes a resource that lacks the key."
config: [{sourceValue: X, targets: [{select: {labelSelector: tier!=web}, fieldPaths: [data.v]}]}]
edits: {two: X, three: X}
---
about: "An annotation value with a comma is quoted."
config: [{sourceValue: X, targets: [{select: {annotationSelector: 'note="a, b"'}, fieldPaths: [data.v]}]}]
edits: {two: X}
---
about: "nameGlob, on a previous name."
config: {nameSuffix: -z, replacements: [{sourceValue: X, targets: [{select: {nameGlob: "*app-{1,2}"}, fieldPaths: [data.v]}]}]}
edits: {one: X, two: X, app-1: app-1-z, app-2: app-2-z, app-3: app-3-z}
---
about: "A later replacement selects by a label that an earlier one wrote."
config:
- {sourceValue: web, targets: [{select: {labelSelector: tier=db}, fieldPaths: [metadata.labels.tier]}]}
- {sourceValue: X, targets: [{select: {labelSelector: tier=web}, fieldPaths: [data.v]}]}
edits: {one: X, two: X, "tier: db": "tier: web"}
---
about: "A glob given as a name is pointed out."
config: [{sourceValue: X, targets: [{select: {name: app-*}, fieldPaths: [data.v]}]}]
stderr: ["warning: config.yaml:", "selects nothing", "regex", '"app-.*"', nameGlob]
---
about: "So is one in reject."
config: [{sourceValue: X, targets: [{select: {kind: Press}, reject: [{name: app-*}], fieldPaths: [data.v]}]}]
stderr: [rejects nothing, regex]
edits: {three: X}
---
about: "A near miss is suggested, and --strict makes the warning fail."
config: [{sourceValue: X, targets: [{select: {kind: Configmap}, fieldPaths: [data.v]}]}]
args: [--strict]
error: ['did you mean "ConfigMap"', strict]
---
about: "So does strict in the config."
config: {strict: true, replacements: [{sourceValue: X, targets: [{select: {kind: Pod}}]}]}
error: [selects nothing]
---
about: "A reject by file cannot be honoured on a stream that names none."
config: [{sourceValue: X, targets: [{select: {}, reject: [{pathGlob: "vendor/**"}], fieldPaths: [data.v]}]}]
error: [which files]
---
about: "A source by label."
config: [{source: {labelSelector: tier=db, fieldPath: data.v}, targets: [{select: {kind: Press}, fieldPaths: [data.v]}]}]
edits: {three: two}
---
about: "An ambiguous source lists its matches."
config: [{source: {kind: ConfigMap}, targets: [{select: {kind: Press}, fieldPaths: [data.v]}]}]
error: [ambiguous, barn/app-1, my-app-2]
---
about: "A missing source suggests a name."
config: [{source: {kind: ConfigMap, name: app1}, targets: [{select: {kind: Press}, fieldPaths: [data.v]}]}]
error: ["config.yaml:", matches no resource, 'did you mean "app-1"']
---
about: "A step's scope limits targets, not sources."
config:
  steps:
  - select: {name: .*app-.}
    reject: [{kind: ConfigMap}]
    replacements: [{source: {name: app-1, fieldPath: data.v}, targets: [{select: {}, fieldPaths: [data.v]}]}]
edits: {three: one}
---
about: "A namespace only where there is none."
config: {steps: [{namespace: shed, select: {kind: Press}}, {namespace: yard, select: {namespace: ^$}}]}
edits: {'"a, b"}': '"a, b"}, namespace: yard', "name: app-3": "name: app-3, namespace: shed"}
---
about: "What a step selects at its start stays selected for all its keys."
config:
  steps:
  - select: {kind: Press, namespace: ^$}
    reject: [{name: p-app-3, kind: ConfigMap}]
    namespace: yard
    namePrefix: p-
    replacements: [{sourceValue: X, targets: [{select: {}, fieldPaths: [data.v]}]}]
edits: {"name: app-3": "name: p-app-3, namespace: yard", three: X}

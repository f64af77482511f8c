about: "A dotted key, written both ways."
input: |
  apiVersion: orchard.example/v1
  kind: Press
  metadata: {name: cider}
  spec:
    a.b: dotted
    l[0]: literal
    stages:
    - {name: wash, image: img1, port: 80}
    - {name: "wash-2", image: img2}
    - {name: crush}
    nested: {deep: {image: img3}, text: "image: inside"}
    constructor: built
config: [{sourceValue: X, targets: [{select: {}, fieldPaths: ['spec.a\.b', ".spec.[a.b]", "spec.l[0]", "spec.[constructor]"]}]}]
edits: {dotted: X, literal: X, built: X}
---
about: "Indexes and matches without the dot."
config: [{sourceValue: X, targets: [{select: {}, fieldPaths: ["spec.stages[0].image", "spec.stages[name=wash-2].image"]}]}]
edits: {img1: X, img2: X}
---
about: "A wildcard passes over items that lack the field."
config: [{sourceValue: X, targets: [{select: {}, fieldPaths: [spec.stages.*.image]}]}]
edits: {img1: X, img2: X}
---
about: "A regex searches the value, however it is quoted."
config: [{sourceValue: X, targets: [{select: {}, fieldPaths: ["spec.stages.[name=^wash-[0-9]$].image"]}]}]
edits: {img2: X}
---
about: "** reaches any depth, and never enters a string."
config: [{sourceValue: X, targets: [{select: {}, fieldPaths: ["**.image"]}]}]
edits: {img1: X, img2: X, img3: X}
---
about: "Two ** write a field once."
config: [{sourceValue: X, targets: [{select: {}, fieldPaths: ["**.*.**.image"], options: {delimiter: /, index: -1}}]}]
edits: {img: X/img}
---
about: "* on a map, and - for the last item in a source."
config: [{source: {fieldPath: spec.stages.-.name}, targets: [{select: {}, fieldPaths: [spec.nested.*.image]}]}]
edits: {img3: crush, inside: crush}
---
about: "create appends at the length, and makes lists for indexes and matches."
config: [{sourceValue: X, targets: [{select: {}, fieldPaths: [spec.stages.3.name, "spec.more.[port=80].args.0"], options: {create: true}}]}]
edits: {"crush}\n": "crush}\n  - name: X\n", "built\n": "built\n  more:\n  - port: 80\n    args:\n    - X\n"}
---
about: "create cannot leave a gap."
config: [{sourceValue: X, targets: [{select: {}, fieldPaths: [spec.stages.9.name], options: {create: true}}]}]
error: [spec.stages has 3 items]
---
about: "create cannot make an item from a regex."
config: [{sourceValue: X, targets: [{select: {}, fieldPaths: ["spec.stages.[name=dry.*].image"], options: {create: true}}]}]
error: [cannot create, plain text]
---
about: "A near miss names the regex that would take it."
config: [{sourceValue: X, targets: [{select: {}, fieldPaths: ["spec.stages.[name=rus].name"]}]}]
error: [Press cider, '"crush"', "[name=.*rus.*]"]
---
about: "A misspelt key is suggested."
config: [{sourceValue: X, targets: [{select: {}, fieldPaths: [spec.stage.0.name]}]}]
error: ['did you mean "stages"']
---
about: "An unescaped dotted key is pointed out."
config: [{sourceValue: X, targets: [{select: {}, fieldPaths: [spec.a.b]}]}]
error: ['"[a.b]"']
---
about: "What objects inherit is not a field."
config: [{sourceValue: X, targets: [{select: {}, fieldPaths: [spec.toString]}]}]
error: [has no key]
---
about: "__proto__ is a key like any other."
config: [{sourceValue: X, targets: [{select: {}, fieldPaths: [spec.__proto__.x], options: {create: true}}]}]
edits: {"built\n": "built\n  __proto__:\n    x: X\n"}
---
about: "A source that reaches different values is ambiguous."
config: [{source: {fieldPath: spec.stages.*.image}, targets: [{select: {}, fieldPaths: [spec.constructor]}]}]
error: [ambiguous, spec.stages.0.image]
---
about: "optional skips what lacks the field."
config: [{sourceValue: X, targets: [{select: {}, fieldPaths: [spec.absent, spec.constructor], options: {optional: true}}]}]
edits: {built: X}
---
about: "Bookkeeping cannot be read."
input: |
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: site
    annotations:
      own: mine
      config.kubernetes.io/path: site.yaml
      internal.config.kubernetes.io/index: '0'
config: [{source: {fieldPath: "metadata.annotations.[config.kubernetes.io/path]"}, targets: [{select: {}}]}]
error: [source field is missing]
---
about: "Nor erased."
config: [{sourceValue: {own: new}, targets: [{select: {pathGlob: "*.yaml"}, fieldPaths: [metadata.annotations]}]}]
edits: {mine: new}

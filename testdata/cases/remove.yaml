about: "remove takes keys and items with their own comments, and no others."
input: |
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: web
    labels:
      old/team: red # owner
      old/tier: front
  spec:
    # scaled by hand
    replicas: 3 # for now
    # the pod
    template:
      spec:
        containers:
        - name: web
          args:
          - --one # first
          - --two # second
          - --three # third
          env:
          # noisy
          - {name: DEBUG, value: "1"}
          # needed
          - {name: MODE, value: fast}
  ---
  apiVersion: v1
  kind: Secret
  metadata: {name: keys}
  data: {config.json: eyJhIjogMSwgImIiOiAyfQ==}
config:
  remove:
  - {select: {kind: Deployment}, fieldPaths: [spec.replicas, $pod.spec.containers.0.args.0, $pod.spec.containers.0.args.1]}
  - {select: {}, fieldPaths: ["$pod.spec.containers.*.env.[name=DEBUG]"]}
  - {select: {kind: Secret}, fieldPaths: ["data.[config.json].a"], options: {encoding: base64}}
edits:
  "  # scaled by hand\n  replicas: 3 # for now\n": ""
  "        - --one # first\n        - --two # second\n": ""
  "        # noisy\n        - {name: DEBUG, value: \"1\"}\n": ""
  eyJhIjogMSwgImIiOiAyfQ==: eyJiIjogMn0=
---
about: "A field that is not there is an error, as for any target."
config: {remove: [{select: {kind: Deployment}, fieldPaths: [spec.replica]}]}
error: [spec.replica, 'did you mean "replicas"', options.optional]
---
about: "An optional target that reaches no field anywhere warns."
config:
  replacements: [{sourceValue: x, targets: [{select: {}, fieldPaths: ["**.args.*"], options: {pattern: --for, optional: true}}]}]
  remove: [{select: {}, fieldPaths: [status], options: {optional: true}}]
stderr: ["**.args.*: this reaches no field", "status: this reaches no field"]
---
about: "Unless it may."
config:
  replacements: [{sourceValue: x, targets: [{select: {kind: Job}, allowEmpty: true}]}]
  remove: [{select: {}, fieldPaths: [status], options: {optional: true, allowEmpty: true}}]
---
about: "A resource keeps its name."
config: {remove: [{select: {kind: Secret}, fieldPaths: [metadata.name]}]}
error: [without a kind or a name]
---
about: "null does not remove an item."
config: [{sourceValue: null, targets: [{select: {kind: Deployment}, fieldPaths: ["$pod.spec.containers.0.args.0"]}]}]
error: ['use the step "remove"']
---
about: "key renames keys by a pattern, in their places and with their comments."
config: [{sourceValue: new, targets: [{select: {kind: Deployment}, fieldPaths: [metadata.labels.*], options: {key: true, pattern: "^(old)/"}}]}]
edits: {old/: new/}
---
about: "Two equal keys are an error."
config: [{sourceValue: one, targets: [{select: {kind: Deployment}, fieldPaths: [metadata.labels.*], options: {key: true}}]}]
error: [has the new key already]
---
about: "Options that make no sense with key or remove say why."
config:
  replacements:
  - {sourceValue: x, targets: [{select: {}, fieldPaths: [a], options: {key: true, create: true, mode: patch}}, {select: {}, fieldPaths: ["a.[b=c]"], options: {key: true}}]}
  remove: [{select: {}, fieldPaths: [a], options: {pattern: b}}, {select: {}}, {select: {}, fieldPaths: [$pod]}]
error: [create adds one that is not, key writes a text, ends at an item, takes away whole fields, needs fieldPaths, must be followed by a field]
---
about: "A key may take the place of one that is renamed too."
input: "{apiVersion: v1, kind: ConfigMap, metadata: {name: site}, data: {a: one, x-a: two}}"
config: [{sourceValue: x, targets: [{select: {}, fieldPaths: [data.*], options: {key: true, delimiter: "-", index: -1}}]}]
edits: {"a: one, x-a: two": "x-a: one, x-x-a: two"}

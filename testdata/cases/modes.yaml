about: "append adds a list whole, though some of its items are there."
input: |
  apiVersion: v1
  kind: Pod
  metadata: {name: web, finalizers: [a]}
  spec:
    containers:
    - name: web
      args: [--workers, "3"]
      env:
      - {name: MODE, value: slow} # tuned
      - {name: DEBUG, value: "1"}
      ports: [{containerPort: 53}]
      resources: {limits: {cpu: 1}, requests: {cpu: 1}}
    tolerations: [{key: a}]
config:
- {sourceValue: [--retries, "3"], targets: [{select: {}, fieldPaths: [spec.containers.0.args], options: {mode: append}}]}
- {sourceValue: ["3", --retries], targets: [{select: {}, fieldPaths: [spec.containers.0.args], options: {mode: append}}]}
edits: {'"3"]': '"3", --retries, "3"]'}
---
about: "An item whose merge keys are there replaces that item."
config:
- {sourceValue: {name: MODE, value: fast}, targets: [{select: {}, fieldPaths: [spec.containers.0.env], options: {mode: append}}]}
- sourceValue: [{containerPort: 53, protocol: UDP}, {containerPort: 53, protocol: TCP}]
  targets: [{select: {}, fieldPaths: [spec.containers.0.ports], options: {mode: append}}]
edits: {slow: fast, "{containerPort: 53}": "{containerPort: 53, protocol: TCP}, {containerPort: 53, protocol: UDP}"}
---
about: "In a merge, null removes a key."
config: [{sourceValue: {limits: null, claims: null}, targets: [{select: {}, fieldPaths: [spec.containers.0.resources], options: {mode: merge}}]}]
edits: {"limits: {cpu: 1}, ": ""}
---
about: "And $patch is an error."
config: [{sourceValue: {limits: {$patch: delete}}, targets: [{select: {}, fieldPaths: [spec.containers.0.resources], options: {mode: merge}}]}]
error: [$patch, "mode: patch"]
---
about: "A patch merges lists by the schema's keys, replaces those that have none, and follows $patch."
config:
- sourceValue:
    containers:
    - name: web
      args: [--fast]
      env: [{name: NEW, value: 1}, {name: DEBUG, $patch: delete}, {name: MODE, value: fast}]
      resources: {limits: {$patch: replace, memory: 1Gi}, requests: null}
    tolerations: [{key: b}]
  targets: [{select: {}, fieldPaths: [spec], options: {mode: patch}}]
- {sourceValue: [b, a], targets: [{select: {}, fieldPaths: [metadata.finalizers], options: {mode: patch}}]}
output: |
  apiVersion: v1
  kind: Pod
  metadata: {name: web, finalizers: [a, b]}
  spec:
    containers:
    - name: web
      args: [--fast]
      env: [{name: MODE, value: fast}, {name: NEW, value: "1"}]
      ports: [{containerPort: 53}]
      resources: {limits: {memory: 1Gi}}
    tolerations: [{key: b}]
---
about: "A whole pod can be patched."
config: [{sourceValue: {metadata: {labels: {a: b}}}, targets: [{select: {}, fieldPaths: [$pod], options: {mode: patch}}]}]
edits: {"[a]}": "[a], labels: {a: b}}"}
---
about: "An item of a patch needs its merge key."
config: [{sourceValue: [{value: a}], targets: [{select: {}, fieldPaths: [spec.containers.0.env], options: {mode: patch}}]}]
error: ["needs its merge key, name"]
---
about: "A directive that is not known is not written."
config: [{sourceValue: {$retainKeys: [a]}, targets: [{select: {}, fieldPaths: [spec], options: {mode: patch}}]}]
error: [only $patch is known]
---
about: "With no schema, items go by name; a CRD's own keys come first, and a container's are always known."
input: |
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: presses.orchard.example}
  spec:
    group: orchard.example
    names: {kind: Press}
    versions:
    - name: v1
      schema:
        openAPIV3Schema:
          properties:
            spec:
              x-kubernetes-preserve-unknown-fields: true
              properties:
                bins: {type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [id]}
  ---
  apiVersion: orchard.example/v1
  kind: Press
  metadata: {name: cider}
  spec:
    bins: [{id: 1, name: a}]
    stages: [{name: wash, time: 1}]
    containers: [{name: c, volumeMounts: [{name: v, mountPath: /a}]}]
config:
- sourceValue: {bins: [{id: 1, name: b}], stages: [{name: wash, time: 2}], containers: [{name: c, volumeMounts: [{name: v, mountPath: /b}]}]}
  targets: [{select: {kind: Press}, fieldPaths: [spec], options: {mode: patch}}]
edits: {"name: a}": "name: b}", "time: 1": "time: 2", "/a}": "/a}, {name: v, mountPath: /b}"}
---
about: "A created field keeps a string with a fraction."
config: [{sourceValue: "2.4", targets: [{select: {kind: Press}, fieldPaths: [spec.stages.0.version], options: {create: true}}]}]
edits: {"time: 1": 'time: 1, version: "2.4"'}

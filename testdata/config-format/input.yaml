apiVersion: v1
kind: Namespace
metadata: {name: barn, labels: {team: web}, annotations: {owner: north}}
---
apiVersion: v1
kind: Namespace
metadata: {name: loft}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: knobs, namespace: barn, labels: {tier: back}, annotations: {note: shared}}
data: {route: edge/store, host: "api:80", packed: bm9ydGg=, zone: east}
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: barn}
spec:
  containers:
  - {name: web, image: "shop/web:1", args: ["$(HOST)", "${zone}"]}
  - {name: side, image: "shop/side:1"}
  - {name: log, image: "shop/log:1"}
---
apiVersion: orchard.example/v1
kind: Press
metadata: {name: cider, namespace: barn}
spec: {settings: knobs, limits: {cpu: 1}, list: [a], old: x, packed: c291dGg=}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: presses.orchard.example}
spec:
  group: orchard.example
  names: {kind: Press, plural: presses}
  scope: Namespaced
  versions: [{name: v1, served: true, storage: true}]

apiVersion: v1
kind: Namespace
metadata: {name: barn, labels: {barn.tree.hnc.x-k8s.io/depth: "0", hnc.x-k8s.io/included-namespace: "true"}}
---
apiVersion: v1
kind: Namespace
metadata: {name: loft, labels: {barn.tree.hnc.x-k8s.io/depth: "1", loft.tree.hnc.x-k8s.io/depth: "0", hnc.x-k8s.io/included-namespace: "true"}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: dev-knobs-b, namespace: barn, labels: {tier: back}, annotations: {note: shared}}
data: {route: edge/store, host: "api:80", packed: bm9ydGg=, zone: east}
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: loft}
spec:
  containers:
  - {name: web, image: "shop/web:1", args: ["$(HOST)", "${zone}"]}
  - {name: side, image: "shop/side:1"}
  - {name: log, image: "shop/log:1"}
---
apiVersion: orchard.example/v1
kind: Press
metadata: {name: cider, namespace: barn}
spec: {settings: dev-knobs-b, limits: {cpu: 1, disk: 2}, list: [a, {disk: 2}], old: store.x, packed: ODAgbm9ydGggZmFsbGJhY2sgZnJvbSBhIGZpbGU=, json: '{"disk":2}', included: included}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: presses.orchard.example}
spec:
  group: orchard.example
  names: {kind: Press, plural: presses}
  scope: Namespaced
  versions: [{name: v1, served: true, storage: true}]
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: dev-knobs-b
  namespace: loft
  labels:
    tier: back
    hnc.x-k8s.io/inherited-from: barn
    app.kubernetes.io/managed-by: hnc.x-k8s.io
  annotations:
    note: shared
data:
  route: edge/store
  host: api:80
  packed: bm9ydGg=
  zone: east

apiVersion: v1
kind: Namespace
metadata: {name: barn, labels: {team: web, barn.tree.hnc.x-k8s.io/depth: "0", hnc.x-k8s.io/included-namespace: "true"}, annotations: {owner: north}}
---
apiVersion: v1
kind: Namespace
metadata: {name: loft, labels: {barn.tree.hnc.x-k8s.io/depth: "1", loft.tree.hnc.x-k8s.io/depth: "0", hnc.x-k8s.io/included-namespace: "true"}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: dev-knobs2, namespace: barn, labels: {tier: back}, annotations: {note: shared}}
data: {route: edge/store, host: "api:80", packed: bm9ydGg=, zone: east}
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: barn}
spec:
  containers:
  - {name: web, image: "mirror/web:2", args: ["api:80", "east"]}
  - {name: side, image: "shop/side:1-slim", workingDir: /side}
  - {name: log, image: "shop/log@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"}
---
apiVersion: orchard.example/v1
kind: Press
metadata: {name: cider, namespace: barn}
spec: {settings: knobs, limits: {cider: 1}, list: [a], packed: c291dGg=}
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
  name: dev-knobs2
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

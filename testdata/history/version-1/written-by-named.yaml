apiVersion: v1
kind: ServiceAccount
metadata:
  name: dev-robot
  namespace: barn
  annotations:
    krm-replace/history: '{"version":1,"original":{"name":"robot"},"renames":[{"by":"env","namespace":"barn"},{"by":"env","prefix":"dev-"}]}'
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: dev-knobs
  namespace: barn
  annotations:
    krm-replace/history: '{"version":1,"original":{"name":"knobs"},"renames":[{"by":"env","namespace":"barn"},{"by":"env","prefix":"dev-"}]}'
data:
  route: store
  host: api:80
---
apiVersion: v1
kind: Pod
metadata:
  name: dev-web
  namespace: barn
  annotations:
    krm-replace/history: '{"version":1,"original":{"name":"web"},"renames":[{"by":"env","namespace":"barn"},{"by":"env","prefix":"dev-"}]}'
spec:
  serviceAccountName: dev-robot
  containers:
  - name: web
    image: docker.io/web:1
    args: [--verbose]
    envFrom: [{configMapRef: {name: dev-knobs}}]

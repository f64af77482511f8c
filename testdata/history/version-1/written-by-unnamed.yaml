apiVersion: v1
kind: ServiceAccount
metadata:
  name: worker
  annotations:
    krm-replace/history: '{"version":1,"original":{"name":"robot"},"renames":[{"by":"nameSuffix=-v2","suffix":"-v2"},{"by":"replacements=866aecf3","name":"worker"}]}'
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: knobs-v2
  annotations:
    krm-replace/history: '{"version":1,"original":{"name":"knobs"},"renames":[{"by":"nameSuffix=-v2","suffix":"-v2"}]}'
data:
  route: edge.store
  host: north-api:80
---
apiVersion: v1
kind: Pod
metadata:
  name: web-v2
  annotations:
    krm-replace/history: '{"version":1,"original":{"name":"web"},"renames":[{"by":"nameSuffix=-v2","suffix":"-v2"}]}'
spec:
  serviceAccountName: worker
  containers:
  - name: web
    image: ghcr.io/acme/web:1
    args: [--verbose, --fast]
    envFrom: [{configMapRef: {name: knobs-v2}}]

apiVersion: v1
kind: ServiceAccount
metadata:
  name: robot
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: knobs
data:
  route: store
  host: api:80
---
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  serviceAccountName: robot
  containers:
  - name: web
    image: docker.io/web:1
    args: [--verbose]
    envFrom: [{configMapRef: {name: knobs}}]

apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: barn
spec:
  serviceAccountName: robot
  containers:
  - name: web
    image: web:1

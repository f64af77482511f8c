apiVersion: v1
kind: ServiceAccount
metadata:
  name: robot
  namespace: barn
---
apiVersion: v1
kind: Pod
metadata:
  name: job
  namespace: barn
spec:
  serviceAccountName: robot
  containers:
  - name: job
    image: job:1

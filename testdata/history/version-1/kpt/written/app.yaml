apiVersion: v1
kind: Pod
metadata:
  name: north-web-inline
  namespace: north
  annotations:
    krm-replace/history: '{"version":1,"original":{"name":"web","namespace":"barn"},"renames":[{"by":"env","namespace":"north"},{"by":"env","prefix":"north-"},{"by":"nameSuffix=-inline","suffix":"-inline"}]}'
spec:
  serviceAccountName: north-sub-north-robot-inline
  containers:
  - name: web
    image: web:1

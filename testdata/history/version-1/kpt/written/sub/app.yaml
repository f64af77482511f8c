apiVersion: v1
kind: ServiceAccount
metadata:
  name: north-sub-north-robot-inline
  namespace: north
  annotations:
    krm-replace/history: '{"version":1,"original":{"name":"robot","namespace":"barn"},"renames":[{"by":"env","prefix":"sub-north-"},{"by":"env","up":1,"namespace":"north"},{"by":"env","up":1,"prefix":"north-"},{"by":"nameSuffix=-inline","up":1,"suffix":"-inline"}]}'
---
apiVersion: v1
kind: Pod
metadata:
  name: north-sub-north-job-inline
  namespace: north
  annotations:
    krm-replace/history: '{"version":1,"original":{"name":"job","namespace":"barn"},"renames":[{"by":"env","prefix":"sub-north-"},{"by":"env","up":1,"namespace":"north"},{"by":"env","up":1,"prefix":"north-"},{"by":"nameSuffix=-inline","up":1,"suffix":"-inline"}]}'
spec:
  serviceAccountName: north-sub-north-robot-inline
  containers:
  - name: job
    image: job:1

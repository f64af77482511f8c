apiVersion: v1
kind: ServiceAccount
metadata:
  name: north-sub-north-robot-inline
  namespace: north
  annotations:
    krm-replace/history: '{"version":2,"original":{"name":"robot","namespace":"barn"},"renames":[{"by":"env","prefix":"sub-north-"},{"by":"env","up":1,"namespace":"north"},{"by":"env","up":1,"prefix":"north-"},{"by":"nameSuffix=-inline","up":1,"suffix":"-inline"}]}'
---
apiVersion: v1
kind: Pod
metadata:
  name: north-sub-north-job-inline
  namespace: north
  annotations:
    krm-replace/history: '{"version":2,"original":{"name":"job","namespace":"barn"},"renames":[{"by":"env","prefix":"sub-north-"},{"by":"env","up":1,"namespace":"north"},{"by":"env","up":1,"prefix":"north-"},{"by":"nameSuffix=-inline","up":1,"suffix":"-inline"}],"references":{"north-sub-north-robot-inline":"robot"},"writes":[{"by":"env","up":1,"target":"e9ww6b","op":"text","at":["spec","containers",{"name":"job"},"image"],"was":"","length":6,"digest":"1r6mawu","left":"\n","right":"job:1\n"},{"up":1,"target":"e9ww6b","op":"text","at":["spec","containers",{"name":"job"},"image"],"was":"","length":14,"digest":"um4wt2","left":"\n","right":"north/job:1\n"}]}'
spec:
  serviceAccountName: north-sub-north-robot-inline
  containers:
  - name: job
    image: north.example/north/job:1

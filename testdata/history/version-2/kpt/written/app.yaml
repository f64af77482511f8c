apiVersion: v1
kind: Pod
metadata:
  name: north-web-inline
  namespace: north
  annotations:
    krm-replace/history: '{"version":2,"original":{"name":"web","namespace":"barn"},"renames":[{"by":"env","namespace":"north"},{"by":"env","prefix":"north-"},{"by":"nameSuffix=-inline","suffix":"-inline"}],"references":{"north-sub-north-robot-inline":"robot"},"writes":[{"by":"env","target":"e9ww6b","op":"text","at":["spec","containers",{"name":"web"},"image"],"was":"","length":6,"digest":"1r6mawu","left":"\n","right":"web:1\n"},{"target":"e9ww6b","op":"text","at":["spec","containers",{"name":"web"},"image"],"was":"","length":14,"digest":"um4wt2","left":"\n","right":"north/web:1\n"}]}'
spec:
  serviceAccountName: north-sub-north-robot-inline
  containers:
  - name: web
    image: north.example/north/web:1

apiVersion: v1
kind: ConfigMap
metadata:
  name: files
  annotations:
    krm-replace/history: '{"version":2,"writes":[{"by":"env","target":"ohg7zs","op":"text","at":["data","app.json",{"open":"document"},"url"],"was":"HOST","length":5,"digest":"1i30wrf","left":"\npg://","right":":5432\n"},{"by":"env","target":"ar18l4","op":"text","at":["data","packed",{"open":"base64"}],"was":"HOST","length":5,"digest":"1i30wrf","left":"\nhost=","right":"\n\n"},{"by":"env","target":"qpdlti","op":"text","at":["data","app.properties"],"was":"${stage}","length":5,"digest":"1i30wrf","left":"\nfirst=","right":"\nbackup=north\n\n","rival":2}],"emptyAnnotations":true}'
data:
  app.json: '{"url": "pg://north:5432"}'
  packed: aG9zdD1ub3J0aAo=
  app.properties: |
    first=north
    backup=north
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  labels: {north: front}
  annotations:
    krm-replace/history: '{"version":2,"writes":[{"by":"env","target":"e9ww6b","op":"text","at":["spec","containers",{"name":"web"},"image"],"was":"","length":6,"digest":"1r6mawu","left":"\n","right":"web:1\n"},{"by":"env","target":"nfj7iw","op":"insert","at":["spec","containers",{"name":"web"},"args",{}],"length":1,"digest":"1r2vai7"},{"by":"env","target":"1rzzfy2","op":"key","at":["metadata","labels",{}],"was":"tier","digest":"1k2a1el"},{"by":"env","target":"1h9fpx5","op":"set","at":["spec","hostname"],"digest":"1k2a1el"},{"by":"env","target":"1h9fpx5","op":"set","at":["spec","priority"],"wasYaml":"1","digest":"dvg4om"},{"by":"env","target":"11vetwk","op":"remove","at":["spec","containers",{"name":"web"},"args",{}],"was":"--debug","index":0},{"by":"env","target":"11vetwk","op":"remove","at":["spec","hostNetwork"],"wasYaml":"true"},{"by":"env","target":"qpdlti","op":"text","at":["spec","containers",{"name":"web"},"args",{}],"was":"${stage}","length":5,"digest":"1i30wrf","left":"\n--stage=","right":"\n","rival":1},{"by":"env","target":"qpdlti","op":"text","at":["spec","tolerations",{},"value"],"was":"${stage}","length":5,"digest":"1i30wrf","left":"\nin-","right":"\n","nth":0,"of":2,"beside":"nl4ues"}]}'
spec:
  priority: 2
  containers:
  - name: web
    image: north/web:1
    args: ["--stage=north", north]
  tolerations:
  - {key: a, value: north}
  - {key: b, value: "in-north"}
  - {key: c, value: in-north}
  hostname: north

apiVersion: v1
kind: Secret
metadata:
  name: dev-keys
  namespace: dev
  annotations:
    krm-replace/history: '{"version":2,"original":{"name":"keys"},"renames":[{"by":"env","namespace":"dev"},{"by":"env","prefix":"dev-"}],"writes":[{"by":"env","target":"qpdlti","op":"text","at":["stringData","conf"],"was":"${password}","length":9,"left":"\naaaa.aaa.aaaaaaaa.","right":".\n","label":"4p","shape":true}]}'
stringData:
  conf: user=app;password=swordfish;
---
apiVersion: v1
kind: Pod
metadata:
  name: dev-web
  labels: {dev: front}
  namespace: dev
  annotations:
    krm-replace/history: '{"version":2,"original":{"name":"web"},"renames":[{"by":"env","namespace":"dev"},{"by":"env","prefix":"dev-"}],"references":{"dev-keys":"keys"},"writes":[{"by":"env","target":"e9ww6b","op":"text","at":["spec","containers",{"name":"web"},"image"],"was":"","length":4,"digest":"1ni1cwu","left":"\n","right":"web:1\n"},{"by":"env","target":"nfj7iw","op":"insert","at":["spec","containers",{"name":"web"},"args",{}],"length":1,"digest":"1hc5frr"},{"by":"env","target":"1rzzfy2","op":"key","at":["metadata","labels",{}],"was":"tier","digest":"c44oi5"},{"by":"env","target":"1h9fpx5","op":"set","at":["spec","hostname"],"digest":"ar36l8"},{"by":"env","target":"uaa6d6","op":"remove","at":["spec","hostNetwork"],"wasYaml":"true"},{"by":"env","target":"qpdlti","op":"text","at":["spec","containers",{"name":"web"},"args",{}],"was":"${stage}","length":3,"digest":"1ywcqj","left":"\n--stage=","right":"\n","rival":1},{"by":"env","target":"qpdlti","op":"text","at":["spec","tolerations",{},"value"],"was":"${stage}","length":3,"digest":"1ywcqj","left":"\nin-","right":"\n","nth":0,"of":2,"beside":"nl4ues"}]}'
spec:
  containers:
  - name: web
    image: dev/web:1
    args: ["--stage=dev", dev]
    envFrom: [{secretRef: {name: dev-keys}}]
  tolerations:
  - {key: a, value: dev}
  - {key: b, value: "in-dev"}
  - {key: c, value: in-dev}
  hostname: web

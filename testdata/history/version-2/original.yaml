apiVersion: v1
kind: Secret
metadata:
  name: keys
stringData:
  conf: user=app;password=${password};
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  labels: {tier: front}
spec:
  hostNetwork: true
  containers:
  - name: web
    image: web:1
    args: ["--stage=${stage}"]
    envFrom: [{secretRef: {name: keys}}]
  tolerations:
  - {key: a, value: dev}
  - {key: b, value: "in-${stage}"}
  - {key: c, value: in-dev}

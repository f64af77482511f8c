apiVersion: v1
kind: ConfigMap
metadata:
  name: files
  annotations: {}
data:
  app.json: '{"url": "pg://HOST:5432"}'
  packed: aG9zdD1IT1NUCg==
  app.properties: |
    first=${stage}
    backup=north
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  labels: {tier: front}
spec:
  hostNetwork: true
  priority: 1
  containers:
  - name: web
    image: web:1
    args: [--debug, "--stage=${stage}"]
  tolerations:
  - {key: a, value: north}
  - {key: b, value: "in-${stage}"}
  - {key: c, value: in-north}

apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  annotations: {}
data:
  old-key: kept
  port: "${port}"
  app.conf: |
    zone=${region}
    zone=north
    items=item-number-0,item-number-1,item-number-2,item-number-3,item-number-4,item-number-5,item-number-6,item-number-7,item-number-8,item-number-9,item-number-10,item-number-11,item-number-12,item-number-13,item-number-14,item-number-15,item-number-16,item-number-17,${region},last
  # Only for development.
  debug: "on" # noisy
---
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
  - name: web
    args: [--trace, --fast, --trace, "${region}"]
    command: [run, "${login}", abcdefghi]
    envFrom: [{configMapRef: {name: settings}}]
    env:
    - {name: A, value: "${region}"}
    - {name: B, value: north}

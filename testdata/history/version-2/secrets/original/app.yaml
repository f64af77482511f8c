apiVersion: v1
kind: Secret
metadata:
  name: keys
stringData:
  conf: user=${user:=Zq8x-user};password=${password};
  dsn: pg://admin:old-Zq8x@db/shop
  key: old-Zq8x-key
  mail: Zq8x-box@mail.example
  spare: spare-Zq8x
---
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
  - name: web
    args: [--before, other-word, --password]
    env:
    - {name: URL, value: "pg://app:$(PW)@${host}/db"}

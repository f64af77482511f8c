apiVersion: v1
kind: Secret
metadata:
  name: keys
  annotations:
    krm-replace/history: '{"version":2,"writes":[{"by":"env","target":"1kgwaq4","op":"set","at":["stringData","key"],"was":"x","standIn":true,"digest":"106r2mo","shape":true},{"by":"env","target":"sdl0xj","op":"text","at":["stringData","mail"],"was":"xstandinx","standIn":true,"length":12,"left":"\n","right":".aaaa.aaaaaaa\n","label":"0","shape":true},{"by":"env","target":"1j00jrs","op":"gone","at":["stringData","spare"],"standIn":true},{"by":"env","target":"qpdlti","op":"text","at":["stringData","conf"],"was":"${user:=}","cut":8,"length":9,"left":"\naaaa.","right":".aaaaaaaa...aaaaaaaa..\n","label":"op","shape":true,"rival":6},{"by":"env","target":"qpdlti","op":"text","at":["stringData","conf"],"was":"${password}","length":10,"left":"\naaaa.aaaa.aaaa.aaaaaaaa.","right":".\n","label":"4p","shape":true}]}'
stringData:
  conf: user=Zq8x-user;password=north-Zq8x;
  dsn: pg://admin:north-Zq8x@db/shop
  key: north-Zq8x-key
  mail: x@north-Zq8x@mail.example
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  annotations:
    krm-replace/history: '{"version":2,"writes":[{"by":"env","target":"nfj7iw","op":"insert","at":["spec","containers",{"name":"web"},"args",{}],"length":1,"digest":"1iuumlp","shape":true,"nth":1,"of":2,"unlike":"1dii3lh"},{"by":"env","target":"cwhbbk","op":"text","at":["spec","containers",{"name":"web"},"env",{"name":"URL"},"value"],"was":"$(PW)","length":10,"left":"\npg://app:","right":"@${host}/db\n"},{"by":"env","target":"qpdlti","op":"text","at":["spec","containers",{"name":"web"},"env",{"name":"URL"},"value"],"was":"${host}","length":10,"digest":"1r4xylu","left":"\naa...aaa.aaaaa.aaaa.","right":".aa\n","label":"lh","shape":true}]}'
spec:
  containers:
  - name: web
    args: [--before, other-word, --password, north-Zq8x]
    env:
    - {name: URL, value: "pg://app:north-Zq8x@db.example/db"}

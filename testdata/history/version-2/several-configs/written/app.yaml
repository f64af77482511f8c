apiVersion: v1
kind: Namespace
metadata:
  name: north
  annotations:
    krm-replace/history: '{"version":2,"original":{"name":"barn"},"renames":[{"by":"base","name":"north"}]}'
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: worker-north
  namespace: north
  annotations:
    krm-replace/history: '{"version":2,"original":{"name":"robot","namespace":"barn"},"renames":[{"by":"base","namespace":"north"},{"by":"base","prefix":"north-"},{"by":"file:site.yaml","name":"worker-north"}]}'
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: north-knobs-north
  namespace: north
  annotations:
    krm-replace/history: '{"version":2,"original":{"name":"knobs","namespace":"barn"},"renames":[{"by":"base","namespace":"north"},{"by":"base","prefix":"north-"},{"by":"file:site.yaml","suffix":"-north"}]}'
---
apiVersion: v1
kind: Secret
metadata:
  name: north-keys
  namespace: north
  annotations:
    krm-replace/history: '{"version":2,"original":{"name":"keys","namespace":"barn"},"renames":[{"by":"base","namespace":"north"},{"by":"base","prefix":"north-"}]}'
---
apiVersion: v1
kind: Service
metadata:
  name: north-hub-north
  namespace: north
  annotations:
    krm-replace/history: '{"version":2,"original":{"name":"hub","namespace":"barn"},"renames":[{"by":"base","namespace":"north"},{"by":"base","prefix":"north-"},{"by":"file:site.yaml","suffix":"-north"}]}'
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: north-store
  namespace: north
  annotations:
    krm-replace/history: '{"version":2,"original":{"kind":"Deployment","name":"store","namespace":"barn"},"renames":[{"by":"base","namespace":"north"},{"by":"base","prefix":"north-"},{"by":"file:site.yaml","kind":"StatefulSet"}]}'
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: north-reader
  annotations:
    krm-replace/history: '{"version":2,"original":{"name":"reader"},"renames":[{"by":"base","prefix":"north-"}],"references":{"north/default at subjects.0.name":"elsewhere/default > north by base","north/default at subjects.1.name":"default > north by base","north/worker-north":"barn/robot"}}'
subjects:
- {kind: ServiceAccount, name: default, namespace: north}
- {kind: ServiceAccount, name: default, namespace: north}
- {kind: ServiceAccount, name: worker-north, namespace: north}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: north-inside
  namespace: north
  annotations:
    krm-replace/history: '{"version":2,"original":{"name":"inside","namespace":"barn"},"renames":[{"by":"base","namespace":"north"},{"by":"base","prefix":"north-"}],"references":{"north/":"barn/"}}'
spec:
  ingress:
  - from:
    - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: north}}
---
apiVersion: v1
kind: Pod
metadata:
  name: north-web
  namespace: north
  annotations:
    krm-replace/history: '{"version":2,"original":{"name":"web","namespace":"barn"},"renames":[{"by":"base","namespace":"north"},{"by":"base","prefix":"north-"}],"references":{"keys":"!keys","north-keys":"keys","north-knobs-north":"knobs","north/north-hub-north":"barn/hub","worker-north":"robot"},"writes":[{"by":"base","target":"e9ww6b","op":"text","at":["spec","containers",{"name":"web"},"image"],"was":"","length":14,"digest":"um4wt2","left":"\n","right":"web:1\n"},{"by":"file:site.yaml","target":"e9ww6b","op":"text","at":["spec","containers",{"name":"web"},"image"],"was":"","length":7,"digest":"naf8vg","left":"\n","right":"north.example/we"}]}'
spec:
  serviceAccountName: worker-north
  containers:
  - name: web
    image: mirror/north.example/web:1
    args: ["--peers=north-hub-north.north.svc,north-hub-north.north.svc"]
  volumes:
  - {name: a, configMap: {name: north-knobs-north}}
  - {name: b, secret: {secretName: keys}}
  - {name: c, secret: {secretName: north-keys}}

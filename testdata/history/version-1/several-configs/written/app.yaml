apiVersion: v1
kind: Namespace
metadata:
  name: north
  annotations:
    krm-replace/history: '{"version":1,"original":{"name":"barn"},"renames":[{"by":"base","name":"north"}]}'
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: worker-north
  namespace: north
  annotations:
    krm-replace/history: '{"version":1,"original":{"name":"robot","namespace":"barn"},"renames":[{"by":"base","namespace":"north"},{"by":"base","prefix":"north-"},{"by":"replacements=80bfd93d","name":"worker-north"}]}'
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: north-knobs-site
  namespace: north
  annotations:
    krm-replace/history: '{"version":1,"original":{"name":"knobs","namespace":"barn"},"renames":[{"by":"base","namespace":"north"},{"by":"base","prefix":"north-"},{"by":"nameSuffix=-site","suffix":"-site"}]}'
---
apiVersion: v1
kind: Secret
metadata:
  name: north-keys
  namespace: north
  annotations:
    krm-replace/history: '{"version":1,"original":{"name":"keys","namespace":"barn"},"renames":[{"by":"base","namespace":"north"},{"by":"base","prefix":"north-"}]}'
---
apiVersion: v1
kind: Service
metadata:
  name: north-hub-site
  namespace: north
  annotations:
    krm-replace/history: '{"version":1,"original":{"name":"hub","namespace":"barn"},"renames":[{"by":"base","namespace":"north"},{"by":"base","prefix":"north-"},{"by":"nameSuffix=-site","suffix":"-site"}]}'
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: north-store
  namespace: north
  annotations:
    krm-replace/history: '{"version":1,"original":{"kind":"Deployment","name":"store","namespace":"barn"},"renames":[{"by":"base","namespace":"north"},{"by":"base","prefix":"north-"},{"by":"replacements=80bfd93d","kind":"StatefulSet"}]}'
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: north-reader
  annotations:
    krm-replace/history: '{"version":1,"original":{"name":"reader"},"renames":[{"by":"base","prefix":"north-"}]}'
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
    krm-replace/history: '{"version":1,"original":{"name":"inside","namespace":"barn"},"renames":[{"by":"base","namespace":"north"},{"by":"base","prefix":"north-"}]}'
spec:
  ingress:
  - from:
    - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: barn}}
---
apiVersion: v1
kind: Pod
metadata:
  name: north-web
  namespace: north
  annotations:
    krm-replace/history: '{"version":1,"original":{"name":"web","namespace":"barn"},"renames":[{"by":"base","namespace":"north"},{"by":"base","prefix":"north-"}]}'
spec:
  serviceAccountName: worker-north
  containers:
  - name: web
    image: web:1
    args: ["--peers=hub.barn.svc,hub.barn.svc"]
  volumes:
  - {name: a, configMap: {name: north-knobs-site}}
  - {name: b, secret: {secretName: north-keys}}
  - {name: c, secret: {secretName: north-keys}}

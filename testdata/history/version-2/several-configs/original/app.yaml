apiVersion: v1
kind: Namespace
metadata:
  name: barn
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: robot
  namespace: barn
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: knobs
  namespace: barn
---
apiVersion: v1
kind: Secret
metadata:
  name: keys
  namespace: barn
---
apiVersion: v1
kind: Service
metadata:
  name: hub
  namespace: barn
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: store
  namespace: barn
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: reader
subjects:
- {kind: ServiceAccount, name: default, namespace: elsewhere}
- {kind: ServiceAccount, name: default}
- {kind: ServiceAccount, name: robot, namespace: barn}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: inside
  namespace: barn
spec:
  ingress:
  - from:
    - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: barn}}
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: barn
spec:
  serviceAccountName: robot
  containers:
  - name: web
    image: web:1
    args: ["--peers=hub.barn.svc,hub.barn.svc"]
  volumes:
  - {name: a, configMap: {name: knobs}}
  - {name: b, secret: {secretName: keys}}
  - {name: c, secret: {secretName: keys}}

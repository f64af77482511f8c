about: "ignoreReferences keeps the fields that it lists, in the resources that it selects."
config:
  steps: [{namePrefix: p-, select: {kind: Service}}]
  ignoreReferences:
  - {select: {kind: ConfigMap}, reject: [{name: two}], fieldPaths: [data.kept]}
  - {select: {kind: Ingress}}
input: |
  {apiVersion: v1, kind: Service, metadata: {name: web, namespace: barn}}
  ---
  {apiVersion: v1, kind: ConfigMap, metadata: {name: one}, data: {kept: "web.barn.svc", url: web.barn.svc}}
  ---
  {apiVersion: v1, kind: ConfigMap, metadata: {name: two}, data: {kept: web.barn.svc}}
  ---
  {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: door, namespace: barn}, spec: {defaultBackend: {service: {name: "web"}}}}
edits: {" web": " p-web"}
---
about: "It settles a reference that is ambiguous."
config:
  strict: true
  steps: [{namePrefix: p-, select: {kind: ServiceAccount}}]
  ignoreReferences: [{fieldPaths: ["subjects.[namespace=shop]"]}]
input: |
  {apiVersion: v1, kind: ServiceAccount, metadata: {name: app}}
  ---
  {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: r}, subjects: [{kind: ServiceAccount, name: "app", namespace: shop}]}
edits: {" app": " p-app"}
---
about: "It keeps a field that a namespace step would set."
config:
  namespace: shop
  ignoreReferences: [{fieldPaths: [subjects.0]}]
input: |
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata: {name: r}
  subjects: [{kind: ServiceAccount, name: default, namespace: "old"}, {kind: ServiceAccount, name: default, namespace: old}]
edits: {" old": " shop"}
---
about: "Its path may choose a subject by the namespace that the subject had."
config:
  strict: true
  namespace: shop
  ignoreReferences: [{fieldPaths: ["subjects.[namespace=other]"]}]
input: |
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata: {name: r}
  subjects: [{kind: ServiceAccount, name: default, namespace: other}, {kind: ServiceAccount, name: default, namespace: old}]
edits: {" old": " shop"}

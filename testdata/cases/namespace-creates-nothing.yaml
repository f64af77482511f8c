about: "Nothing is created to hold a namespace, and only a ServiceAccount named default is moved."
kustomize: "It adds spec.service to a local APIService, and a namespace to the User."
config: {namespace: barn}
input: |
  apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata: {name: v1.orchard.example}
  spec: {group: orchard.example}
  ---
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata: {name: readers}
  subjects:
  - {kind: User, name: default}
  - {kind: ServiceAccount, name: default, namespace: old}
edits: {"namespace: old": "namespace: barn"}

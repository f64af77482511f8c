# In these cases a namespace that must follow is written plain, and one that must stay is in quotes.
about: "Fields that name a Namespace follow it when it is gone."
kustomize: "It leaves them all on the old namespace."
config: {namespace: shop}
input: |
  {apiVersion: v1, kind: Namespace, metadata: {name: old, labels: {kubernetes.io/metadata.name: old, team: "old"}}}
  ---
  {apiVersion: monitoring.coreos.com/v1, kind: ServiceMonitor, metadata: {name: m, namespace: old}, spec: {namespaceSelector: {matchNames: [ old, other]}}}
  ---
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata: {name: net, namespace: old}
  spec:
    ingress:
    - from:
      - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: old}}
      - namespaceSelector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: In, values: [ old]}, {key: team, operator: In, values: ["old"]}]}
  ---
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: old}
  spec:
    template:
      metadata: {namespace: old}
      spec: {affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{namespaces: [ old]}]}}}
  ---
  {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: b}, subjects: [{kind: ServiceAccount, name: made-later, namespace: old}]}
  ---
  apiVersion: orchard.example/v1
  kind: Press
  metadata: {name: p, namespace: old}
  spec: {targetNamespace: old, namespace: "old", vault: {namespace: "old"}, metricNamespace: "old"}
  ---
  {apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: a, namespace: old}, spec: {destination: {namespace: old}}}
stderr: ["fieldPaths: [spec.namespace, spec.metricNamespace]"]
edits: {" old": " shop"}
---
about: "With no Namespace in the input, it is gone when all that was in it has moved, but what lies outside the input is still there."
config: {namespace: shop}
input: |
  {apiVersion: monitoring.coreos.com/v1, kind: PodMonitor, metadata: {name: m, namespace: old}, spec: {namespaceSelector: {matchNames: [ old]}}}
  ---
  {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: b}, subjects: [{kind: ServiceAccount, name: other, namespace: "old"}]}
  ---
  {apiVersion: orchard.example/v1, kind: Press, metadata: {name: p, namespace: old}, spec: {namespace: "old"}}
stderr: ["fieldPaths: [spec.namespace]"]
edits: {" old": " shop"}
---
about: "A namespace that keeps something is not gone, but a pod template's own goes with its workload."
config: {steps: [{namespace: shop, reject: [{kind: Service}]}]}
input: |
  {apiVersion: v1, kind: Service, metadata: {name: web, namespace: "old"}}
  ---
  {apiVersion: monitoring.coreos.com/v1, kind: ServiceMonitor, metadata: {name: m, namespace: old}, spec: {namespaceSelector: {matchNames: ["old"]}}}
  ---
  {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: old}, spec: {template: {metadata: {namespace: old}}}}
edits: {" old": " shop"}
---
about: "A namespace that was split stays, with a warning."
config: {steps: [{namespace: shop, reject: [{kind: Service}]}, {namespace: barn, select: {kind: Service}}]}
edits: {'"old"}}': '"barn"}}', " old": " shop"}
stderr: [matchNames.0, is split into]
---
about: "The namespaces that every cluster has are never gone."
config: {namespace: shop}
input: |
  {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: a, namespace: kube-system}}
  ---
  {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: b, namespace: default}}
  ---
  {apiVersion: monitoring.coreos.com/v1, kind: ServiceMonitor, metadata: {name: m, namespace: old}, spec: {namespaceSelector: {matchNames: ["kube-system", "default"]}}}
edits: {" old": " shop", " kube-system": " shop", " default": " shop"}
---
about: "A resource that says it is in default, as Helm's do, means its own namespace by it."
config: {namespace: shop}
input: |
  {apiVersion: monitoring.coreos.com/v1, kind: ServiceMonitor, metadata: {name: m, namespace: default}, spec: {namespaceSelector: {matchNames: [ default]}}}
edits: {" default": " shop"}
---
about: "A ReferenceGrant follows the routes that it admits."
config: {steps: [{namespace: prod, reject: [{namespace: back}]}]}
input: |
  {apiVersion: v1, kind: Namespace, metadata: {name: front}}
  ---
  {apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: web, namespace: front}, spec: {rules: [{backendRefs: [{name: api, namespace: back}]}]}}
  ---
  apiVersion: gateway.networking.k8s.io/v1beta1
  kind: ReferenceGrant
  metadata: {name: grant, namespace: back}
  spec: {from: [{group: gateway.networking.k8s.io, kind: HTTPRoute, namespace: front}], to: [{group: "", kind: Service}]}
edits: {front: prod}
---
about: "What is in a Namespace that a replacement renames moves with it."
kustomize: "It renames only the Namespace, and leaves its contents in one that no longer exists."
config:
  replacements: [{sourceValue: shop, targets: [{select: {kind: Namespace}, fieldPaths: [metadata.name]}]}]
input: |
  {apiVersion: v1, kind: Namespace, metadata: {name: old}}
  ---
  {apiVersion: v1, kind: Service, metadata: {name: web, namespace: old}}
  ---
  {apiVersion: v1, kind: ConfigMap, metadata: {name: site, namespace: far}, data: {url: web.old.svc, note: "old"}}
edits: {" old": " shop", .old.: .shop.}
---
about: "A config's own row follows the Namespace itself, even if the old one keeps something."
config:
  steps: [{namespace: shop, select: {kind: Namespace}}]
  nameReferences: [{kind: Namespace, fieldSpecs: [{kind: Press, path: spec/yard}]}]
input: |
  {apiVersion: v1, kind: Namespace, metadata: {name: old}}
  ---
  {apiVersion: orchard.example/v1, kind: Press, metadata: {name: p, namespace: "old"}, spec: {yard: old}}
edits: {" old": " shop"}
---
about: "A step for unset namespaces changes only what has none and could have one."
config: {steps: [{namespace: shop, select: {namespace: ^$}}]}
input: |
  {apiVersion: v1, kind: Namespace, metadata: {name: infra}}
  ---
  {apiVersion: v1, kind: Service, metadata: {name: metrics, namespace: infra}}
  ---
  {apiVersion: apiregistration.k8s.io/v1, kind: APIService, metadata: {name: v1.m.example.com}, spec: {service: {name: metrics, namespace: infra}}}
  ---
  {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: a}, subjects: [{kind: ServiceAccount, name: default, namespace: infra}]}
  ---
  apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata: {name: b}
  subjects: [{kind: ServiceAccount, name: default, namespace: infra}, {kind: ServiceAccount, name: default}]
  ---
  {apiVersion: v1, kind: Service, metadata: {name: web}}
edits: {"name: web": "name: web, namespace: shop", "name: b}": "name: b, namespace: shop}", "name: default}": "name: default, namespace: shop}"}

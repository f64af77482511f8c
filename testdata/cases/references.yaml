about: "A scoped prefix: references follow what is renamed, within their own namespace."
input: |
  {apiVersion: v1, kind: Secret, metadata: {name: tls, namespace: a}}
  ---
  {apiVersion: v1, kind: Secret, metadata: {name: tls, namespace: b}}
  ---
  {apiVersion: v1, kind: ServiceAccount, metadata: {name: one, namespace: a}, imagePullSecrets: [{name: tls}], x: 1}
  ---
  {apiVersion: v1, kind: ServiceAccount, metadata: {name: two, namespace: b}, imagePullSecrets: [{name: tls}], x: 2}
config: {steps: [{namePrefix: p-, select: {kind: Secret}, reject: [{namespace: b}]}]}
edits: {"tls, namespace: a": "p-tls, namespace: a", "tls}], x: 1": "p-tls}], x: 1"}
---
about: "Namesakes that are brought into one namespace keep their own referrers."
config: {steps: [{namePrefix: a-, select: {kind: Secret, namespace: a}}, {namePrefix: b-, select: {kind: Secret, namespace: b}}, {namespace: c}]}
edits: {"tls, namespace: a": "a-tls, namespace: a", "tls, namespace: b": "b-tls, namespace: b", "tls}], x: 1": "a-tls}], x: 1", "tls}], x: 2": "b-tls}], x: 2", "namespace: a": "namespace: c", "namespace: b": "namespace: c"}
---
about: "Without new names, they collide."
config: {namespace: c}
error: [Secret a/tls, Secret b/tls, would both become Secret c/tls]
---
about: "A reference that could mean two resources is an error."
input: |
  {apiVersion: v1, kind: Secret, metadata: {name: tls, namespace: a}}
  ---
  {apiVersion: v1, kind: Secret, metadata: {name: tls, namespace: b}}
  ---
  {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: reader}, rules: [{resources: [secrets], resourceNames: [tls]}]}
config: {steps: [{namePrefix: a-, select: {namespace: a}}, {namePrefix: b-, select: {namespace: b}}]}
error: [ClusterRole reader, rules.0.resourceNames.0, could mean]
---
about: "A host's history counts for the rule, and for references."
input: |
  apiVersion: v1
  kind: ServiceAccount
  metadata:
    name: p-loader-s
    labels: {a: kept}
    annotations:
      internal.config.kubernetes.io/previousNames: loader,p-loader
      internal.config.kubernetes.io/previousNamespaces: default,default
      internal.config.kubernetes.io/previousKinds: ServiceAccount,ServiceAccount
  ---
  {apiVersion: v1, kind: Pod, metadata: {name: picker, labels: {a: unset}}, spec: {serviceAccountName: loader}}
config: [{sourceValue: X, targets: [{select: {}, reject: [{name: p-loader}], fieldPaths: [metadata.labels.a]}]}]
edits: {unset: X, "Name: loader": "Name: p-loader-s"}
---
about: "cert-manager: kind, default kind, and the namespace/name annotation."
input: |
  {apiVersion: cert-manager.io/v1, kind: Issuer, metadata: {name: ca, namespace: old}}
  ---
  {apiVersion: cert-manager.io/v1, kind: Certificate, metadata: {name: own, namespace: old}, spec: {issuerRef: {name: ca}}}
  ---
  {apiVersion: cert-manager.io/v1, kind: Certificate, metadata: {name: other, namespace: old}, spec: {issuerRef: {kind: ClusterIssuer, name: ca}}}
  ---
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata: {name: hook, annotations: {cert-manager.io/inject-ca-from: old/own}}
config: {namespace: new, namePrefix: p-}
edits: {"metadata: {name: ": "metadata: {name: p-", "Ref: {name: ca": "Ref: {name: p-ca", old/own: new/p-own, "namespace: old": "namespace: new"}
---
about: "Gateway API: kind, group and namespace."
input: |
  {apiVersion: v1, kind: Service, metadata: {name: web, namespace: old}}
  ---
  {apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, metadata: {name: edge, namespace: old}}
  ---
  apiVersion: gateway.networking.k8s.io/v1
  kind: HTTPRoute
  metadata: {name: route, namespace: old}
  spec:
    parentRefs: [{name: edge, namespace: old}, {name: "edge", namespace: infra}, {group: "", kind: Service, name: web}]
    rules:
    - backendRefs: [{name: web}, {group: multicluster.x-k8s.io, kind: ServiceImport, name: "web"}]
config: {namespace: new, namePrefix: p-}
edits: {"name: web": "name: p-web", "name: edge": "name: p-edge", "name: route": "name: p-route", "namespace: old": "namespace: new"}
---
about: "KEDA, Argo Rollouts and Prometheus Operator."
input: |
  {apiVersion: v1, kind: Secret, metadata: {name: key}}
  ---
  {apiVersion: argoproj.io/v1alpha1, kind: AnalysisTemplate, metadata: {name: check}}
  ---
  apiVersion: argoproj.io/v1alpha1
  kind: Rollout
  metadata: {name: web}
  spec:
    template: {spec: {imagePullSecrets: [{name: key}]}}
    strategy: {canary: {analysis: {templates: [{templateName: check}, {templateName: "check", clusterScope: true}]}}}
  ---
  {apiVersion: keda.sh/v1alpha1, kind: ScaledObject, metadata: {name: web}, spec: {scaleTargetRef: {apiVersion: argoproj.io/v1alpha1, kind: Rollout, name: web}}}
  ---
  {apiVersion: keda.sh/v1alpha1, kind: ScaledObject, metadata: {name: key}, spec: {scaleTargetRef: {name: "web"}}}
  ---
  {apiVersion: monitoring.coreos.com/v1, kind: ServiceMonitor, metadata: {name: web}, spec: {endpoints: [{tlsConfig: {ca: {secret: {name: key}}}}]}}
config: {nameSuffix: -s}
edits: {": key": ": key-s", ": web": ": web-s", ": check": ": check-s"}
---
about: "nameReferences adds fields."
input: |
  {apiVersion: v1, kind: Secret, metadata: {name: key}}
  ---
  apiVersion: orchard.example/v1
  kind: Press
  metadata: {name: "cider", annotations: {a/b: key}}
  spec: {stages: [{secret: key}], ref: {name: key}, other: {kind: ConfigMap, name: "key"}}
config:
  steps: [{namePrefix: p-, select: {kind: Secret}}]
  nameReferences:
  - kind: Secret
    fieldSpecs:
    - {kind: Press, path: "spec/stages[]/secret"}
    - {kind: Press, path: spec/ref}
    - {kind: Press, path: spec/other/name}
    - {path: 'metadata/annotations/a\/b'}
edits: {": key": ": p-key"}
---
about: "A source that reads a field of nameReferences gets the new name."
input: |
  {apiVersion: v1, kind: Secret, metadata: {name: key}}
  ---
  {apiVersion: v1, kind: ConfigMap, metadata: {name: "site"}, data: {secret: key, copy: unset}}
config:
  steps:
  - {namePrefix: p-, select: {kind: Secret}}
  - replacements: [{source: {name: site, fieldPath: data.secret}, targets: [{select: {name: site}, fieldPaths: [data.copy]}]}]
  nameReferences: [{kind: Secret, fieldSpecs: [{kind: ConfigMap, path: data/secret}]}]
edits: {": key": ": p-key", unset: p-key}
---
about: "A rule's names follow a ServiceAccount if the rule lists that kind."
input: |
  {apiVersion: v1, kind: ServiceAccount, metadata: {name: app}}
  ---
  apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata: {name: app}
  rules:
  - {apiGroups: [""], resources: [serviceaccounts/token], resourceNames: [app]}
  - {apiGroups: [""], resources: [services], resourceNames: ["app"]}
config: {namePrefix: p-}
edits: {"name: app": "name: p-app", "[app]": "[p-app]"}
---
about: "A kind in the wrong case in reject is pointed out."
config: {steps: [{namespace: barn, select: {kind: Role}, reject: [{kind: roles}]}]}
stderr: [rejects nothing, 'did you mean "Role"']
edits: {"app}\nrules": "app, namespace: barn}\nrules"}

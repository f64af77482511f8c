# In these cases a name that must follow is written plain, and one that must stay is in quotes.
about: "A name beside a kind follows in any resource, respecting the group and namespace beside it."
kustomize: "It leaves them all on the old name."
config: {namePrefix: p-}
input: |
  {apiVersion: apps/v1, kind: Deployment, metadata: {name: my-web, namespace: barn}}
  ---
  apiVersion: orchard.example/v1
  kind: Press
  metadata: {name: my-press, namespace: barn}
  spec:
    watches:
    - {kind: Deployment, name: my-web}
    - {kind: Deployment, name: my-web, apiVersion: apps/v1, namespace: barn}
    - {kind: Deployment, name: my-web, apiGroup: apps}
    - {kind: Deployment, name: "my-web", group: orchard.example}
    - {kind: Deployment, name: "my-web", apiVersion: v1}
    - {kind: Deployment, name: "my-web", namespace: shed}
    - {kind: StatefulSet, name: "my-web"}
    labels: {kind: Deployment, name: "my-web"}
edits: {" my-": " p-my-"}
---
about: "A key that names a kind follows, and the run says how many did."
config: {namePrefix: p-}
input: |
  {apiVersion: v1, kind: Secret, metadata: {name: my-app}}
  ---
  {apiVersion: v1, kind: Service, metadata: {name: my-app}}
  ---
  {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: my-app}}
  ---
  {apiVersion: v1, kind: ConfigMap, metadata: {name: my-knobs}, data: {secretName: "my-app"}}
  ---
  apiVersion: orchard.example/v1
  kind: Press
  metadata: {name: my-press, labels: {secretName: "my-app"}}
  spec:
    secretName: my-app
    tlsSecretNames: [ my-app]
    configMapRef: {name: my-knobs}
    passwordSecretKeyRef: {name: my-app, key: "my-app"}
    imagePullSecrets: [{name: my-app}]
    serviceName: my-app
    secrets: [{name: "my-app"}]
    configMapName: "my-app"
    far: {secretName: "my-app", secretNamespace: other}
    clusterRoleRef: {name: "my-app"}
    iam: {roleName: "my-app"}
    tracing: {serviceName: "my-app"}
    service: "my-app"
    title: "my-app"
    podLabels: {secret: "my-app"}
edits: {" my-": " p-my-"}
stderr: [inferred 6 references]
---
about: "An explanation says how each reference was found."
args: [--explain]
config: {namePrefix: p-}
input: |
  {apiVersion: v1, kind: Service, metadata: {name: my-web, namespace: barn}}
  ---
  {apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: {name: my-key, namespace: barn}}
  ---
  {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: my-db, namespace: barn}, spec: {serviceName: my-web}}
  ---
  apiVersion: orchard.example/v1
  kind: Press
  metadata: {name: my-press, namespace: barn}
  spec:
    to: {kind: Service, name: my-web}
    serviceRef: {name: my-web}
    host: my-web.barn.svc
    worker: {subdomain: my-web, containers: [{envFrom: [{secretRef: {name: my-key}}]}]}
edits: {" my-": " p-my-"}
stderr:
- "spec.serviceName: my-web → p-my-web (a known field)"
- "spec.to.name: my-web → p-my-web (name beside a kind)"
- "spec.serviceRef.name: my-web → p-my-web (a key that names a kind)"
- "spec.host: my-web.barn → p-my-web.barn (a Service's DNS name)"
- "spec.worker.subdomain: my-web → p-my-web (a pod spec)"
- "secretRef.name: my-key → p-my-key (a Secret that a resource makes)"
---
about: "A pod in an embedded resource looks in that resource's namespace."
config: {namePrefix: p-}
input: |
  {apiVersion: v1, kind: ServiceAccount, metadata: {name: my-near, namespace: barn}}
  ---
  {apiVersion: v1, kind: ServiceAccount, metadata: {name: my-far, namespace: shed}}
  ---
  apiVersion: orchard.example/v1
  kind: Crate
  metadata: {name: my-crate, namespace: barn}
  spec:
    objects:
    - {kind: Pod, metadata: {name: a, namespace: shed}, spec: {serviceAccountName: my-far, containers: [{name: a}]}}
    - {kind: Pod, metadata: {name: b, namespace: shed}, spec: {serviceAccountName: "my-near", containers: [{name: a}]}}
edits: {" my-": " p-my-"}
---
about: "A reference is found through an alias and a quoted escape in a resource that no step touched."
config: {steps: [{namePrefix: p-, select: {kind: Secret}}]}
input: |
  apiVersion: v1
  kind: List
  items:
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: site}, data: {key: &key key}}
  - {apiVersion: v1, kind: Secret, metadata: {name: key}}
  - {apiVersion: v1, kind: ServiceAccount, metadata: {name: one}, secrets: [{name: *key}]}
  - {apiVersion: v1, kind: ServiceAccount, metadata: {name: two}, secrets: [{name: "k\x65y"}]}
edits: {"name: key": "name: p-key", "*key": p-key, 'k\x65y': 'p-k\x65y'}
---
about: "An inferred reference that could mean two resources stays, with a warning."
config: {steps: [{namePrefix: a-, select: {namespace: a}}, {namePrefix: b-, select: {namespace: b}}]}
input: |
  {apiVersion: v1, kind: Secret, metadata: {name: tls, namespace: a}}
  ---
  {apiVersion: v1, kind: Secret, metadata: {name: tls, namespace: b}}
  ---
  {apiVersion: external-secrets.io/v1, kind: ClusterSecretStore, metadata: {name: all}, spec: {secretName: tls}}
edits: {"tls, namespace: a": "a-tls, namespace: a", "tls, namespace: b": "b-tls, namespace: b"}
stderr: [could mean, so it is left as it is]
---
about: "A reference that fits only if an unset namespace turns out to be its own stays, and a strict run fails."
config: {namePrefix: p-, strict: true}
input: |
  {apiVersion: v1, kind: ServiceAccount, metadata: {name: app}}
  ---
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata: {name: readers}
  subjects: [{kind: ServiceAccount, name: app, namespace: shop}]
error: [subjects.0.name, ambiguous, the input leaves one unset]
---
about: "Setting the namespace settles it."
config: {namePrefix: p-, namespace: shop, strict: true}
edits: {"{name: app}": "{name: p-app, namespace: shop}", "name: app,": "name: p-app,", readers: p-readers}
---
about: "It is as ambiguous when the referrer is the one with no namespace."
config: {steps: [{namePrefix: p-, select: {kind: ServiceAccount}}]}
input: |
  {apiVersion: v1, kind: ServiceAccount, metadata: {name: app, namespace: shop}}
  ---
  {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {serviceAccountName: app}}
edits: {"name: app": "name: p-app"}
stderr: [spec.serviceAccountName, ambiguous]
---
about: "Of namesakes that were renamed alike at first, a reference means the one whose prefixes are the referrer's."
config:
  steps:
  - {namePrefix: a-, select: {labelSelector: site=a}}
  - {namePrefix: b-, select: {labelSelector: site=b}}
input: |
  {apiVersion: v1, kind: ServiceAccount, metadata: {name: app, labels: {site: a}}}
  ---
  {apiVersion: v1, kind: ServiceAccount, metadata: {name: app, labels: {site: b}}}
  ---
  {apiVersion: v1, kind: Pod, metadata: {name: web, labels: {site: b}}, spec: {serviceAccountName: app}}
edits: {"app, labels: {site: a": "a-app, labels: {site: a", "app, labels: {site: b": "b-app, labels: {site: b", "name: web": "name: b-web", "Name: app": "Name: b-app"}
---
about: "A referrer with a prefix means the namesake with that prefix, not one that has only a suffix."
config:
  steps:
  - {nameSuffix: -a, select: {labelSelector: site=a}}
  - {namePrefix: b-, select: {labelSelector: site=b}}
edits: {"app, labels: {site: a": "app-a, labels: {site: a", "app, labels: {site: b": "b-app, labels: {site: b", "name: web": "name: b-web", "Name: app": "Name: b-app"}
---
about: "A referrer with a prefix and a suffix means the namesake whose affixes do not contradict them."
config:
  steps:
  - {namePrefix: a-, select: {labelSelector: site=a}}
  - {namePrefix: b-, select: {labelSelector: site=b}}
  - {nameSuffix: -s, select: {kind: Pod}}
edits: {"app, labels: {site: a": "a-app, labels: {site: a", "app, labels: {site: b": "b-app, labels: {site: b", "name: web": "name: b-web-s", "Name: app": "Name: b-app"}
---
about: "A stated namespace means the resource that the input had there, not one that was moved in."
config: {steps: [{namePrefix: a-, namespace: b, select: {namespace: a}}, {namePrefix: b-, select: {name: app}, reject: [{namespace: a}]}]}
input: |
  {apiVersion: v1, kind: ServiceAccount, metadata: {name: app, namespace: a}}
  ---
  {apiVersion: v1, kind: ServiceAccount, metadata: {name: app, namespace: b}}
  ---
  {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: r}, subjects: [{kind: ServiceAccount, name: app, namespace: b}]}
edits: {"app, namespace: b": "b-app, namespace: b", "app, namespace: a": "a-app, namespace: b"}
---
about: "Of two that a host brought into one namespace, a stated namespace means the one that began there."
config: {}
input: |
  apiVersion: v1
  kind: ServiceAccount
  metadata:
    name: a-app
    namespace: c
    annotations: {internal.config.kubernetes.io/previousNames: "app,app", internal.config.kubernetes.io/previousNamespaces: "a,b", internal.config.kubernetes.io/previousKinds: "ServiceAccount,ServiceAccount"}
  ---
  apiVersion: v1
  kind: ServiceAccount
  metadata:
    name: b-app
    namespace: c
    annotations: {internal.config.kubernetes.io/previousNames: app, internal.config.kubernetes.io/previousNamespaces: b, internal.config.kubernetes.io/previousKinds: ServiceAccount}
  ---
  {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: r}, subjects: [{kind: ServiceAccount, name: app, namespace: b}]}
edits: {"name: app, namespace: b": "name: b-app, namespace: c"}
---
about: "But one that is in the stated namespace now comes before one that began there."
input: |
  apiVersion: v1
  kind: ServiceAccount
  metadata:
    name: a-app
    namespace: b
    annotations: {internal.config.kubernetes.io/previousNames: app, internal.config.kubernetes.io/previousNamespaces: a, internal.config.kubernetes.io/previousKinds: ServiceAccount}
  ---
  apiVersion: v1
  kind: ServiceAccount
  metadata:
    name: b-app
    namespace: c
    annotations: {internal.config.kubernetes.io/previousNames: app, internal.config.kubernetes.io/previousNamespaces: b, internal.config.kubernetes.io/previousKinds: ServiceAccount}
  ---
  {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: r}, subjects: [{kind: ServiceAccount, name: app, namespace: b}]}
config: {}
edits: {"name: app, namespace: b": "name: a-app, namespace: b"}
---
about: "A reference means the resource that came with that name, not the one that has just been given it."
config: {namePrefix: x-}
input: |
  {apiVersion: v1, kind: ServiceAccount, metadata: {name: a}}
  ---
  {apiVersion: v1, kind: ServiceAccount, metadata: {name: x-a}}
  ---
  {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {serviceAccountName: x-a}}
edits: {"ame: ": "ame: x-"}

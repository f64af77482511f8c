about: "A name or a namespace of something outside the cluster, or in another place, stays."
stderr: ["fieldPaths: [spec.config.exporters.prometheus.namespace]"]
input: |
  {apiVersion: v1, kind: Namespace, metadata: {name: shop}}
  ---
  {apiVersion: v1, kind: Service, metadata: {name: web, namespace: shop}}
  ---
  {apiVersion: v1, kind: Secret, metadata: {name: creds, namespace: shop}}
  ---
  {apiVersion: tekton.dev/v1, kind: Task, metadata: {name: build, namespace: shop}}
  ---
  apiVersion: opentelemetry.io/v1beta1
  kind: OpenTelemetryCollector
  metadata: {name: otel, namespace: shop}
  spec:
    config:
      exporters:
        prometheus:
          namespace: shop
    tags: {serviceName: web}
  status: {secretName: creds}
  ---
  apiVersion: secretsmanager.aws.upbound.io/v1beta1
  kind: SecretVersion
  metadata: {name: version, namespace: shop}
  spec: {forProvider: {serviceName: web, secretRef: {name: creds}}}
  ---
  apiVersion: helm.toolkit.fluxcd.io/v2
  kind: HelmRelease
  metadata: {name: chart, namespace: shop}
  spec: {targetNamespace: other, values: {existingSecret: creds}}
  ---
  apiVersion: tekton.dev/v1
  kind: TaskRun
  metadata: {name: run, namespace: shop}
  spec: {taskRef: {name: build, resolver: hub}}
  ---
  apiVersion: template.openshift.io/v1
  kind: Template
  metadata: {name: kit, namespace: shop}
  objects:
  - {apiVersion: v1, kind: Secret, metadata: {"name": creds}}
  - {apiVersion: v1, kind: Pod, metadata: {"name": pod}, spec: {containers: [{envFrom: [{secretRef: {name: creds}}]}]}}
config: {namespace: barn, namePrefix: p-}
edits: {"metadata: {name: ": "metadata: {name: p-", "{name: p-shop}": "{name: barn}", ", namespace: shop}": ", namespace: barn}"}
---
about: "A ServiceAccount follows where a user, a group or a principal spells it, and so do the less regular fields of other projects."
input: |
  {apiVersion: v1, kind: ServiceAccount, metadata: {name: runner, namespace: shop}}
  ---
  {apiVersion: v1, kind: Secret, metadata: {name: creds, namespace: shop}}
  ---
  {apiVersion: eventing.knative.dev/v1, kind: Broker, metadata: {name: events, namespace: shop}}
  ---
  {apiVersion: eventing.knative.dev/v1, kind: Trigger, metadata: {name: orders, namespace: shop}, spec: {broker: events}}
  ---
  apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata: {name: readers, namespace: shop}
  subjects:
  - {kind: User, name: "system:serviceaccount:shop:runner"}
  - {kind: Group, name: "system:serviceaccounts:shop"}
  - {kind: User, name: "system:serviceaccount:other:runner"}
  ---
  apiVersion: security.istio.io/v1
  kind: AuthorizationPolicy
  metadata: {name: allow, namespace: shop}
  spec: {rules: [{from: [{source: {principals: [cluster.local/ns/shop/sa/runner]}}]}]}
  ---
  apiVersion: postgresql.cnpg.io/v1
  kind: Cluster
  metadata: {name: pg, namespace: shop}
  spec: {backup: {barmanObjectStore: {s3Credentials: {accessKeyId: {key: id, name: creds}}}}}
  ---
  apiVersion: argoproj.io/v1alpha1
  kind: WorkflowTemplate
  metadata: {name: flow, namespace: shop}
  spec: {templates: [{steps: [[{templateRef: {template: main, name: flow}}]]}]}
  ---
  apiVersion: source.toolkit.fluxcd.io/v1
  kind: GitRepository
  metadata: {name: repo, namespace: shop}
  spec: {include: [{repository: {"name": repo}}]}
config: {namespace: barn, namePrefix: p-}
edits:
  "metadata: {name: ": "metadata: {name: p-"
  "namespace: shop": "namespace: barn"
  "broker: events": "broker: p-events"
  "shop:runner": "barn:p-runner"
  "accounts:shop": "accounts:barn"
  shop/sa/runner: barn/sa/p-runner
  "id, name: creds": "id, name: p-creds"
  "main, name: flow": "main, name: p-flow"
  '"name": repo': '"name": p-repo'

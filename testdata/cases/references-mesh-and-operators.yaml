# In these cases a name that must follow is written plain, and one that must stay is in quotes.
about: "Istio's namespaces and accounts follow a move."
config: {namespace: new}
input: |
  {apiVersion: v1, kind: Namespace, metadata: {name: old}}
  ---
  {apiVersion: v1, kind: Service, metadata: {name: web, namespace: old}}
  ---
  {apiVersion: v1, kind: ServiceAccount, metadata: {name: web, namespace: old}}
  ---
  apiVersion: security.istio.io/v1
  kind: AuthorizationPolicy
  metadata: {name: p, namespace: old}
  spec:
    rules:
    - from:
      - source: {serviceAccounts: [old/web], notServiceAccounts: [old/made-later], namespaces: [old]}
      - source: {principals: [cluster.local/ns/old/*, cluster.local/ns/old/sa/web, cluster.local/ns/old/sa/job-*]}
      when: [{key: source.namespace, values: [old]}, {key: source.principal, values: [cluster.local/ns/old/sa/web]}]
  ---
  {apiVersion: networking.istio.io/v1, kind: Gateway, metadata: {name: g, namespace: old}, spec: {servers: [{hosts: [old/shop.example.com, ./a, "*/b"]}]}}
  ---
  {apiVersion: networking.istio.io/v1, kind: Sidecar, metadata: {name: s, namespace: old}, spec: {egress: [{hosts: [old/web.old.svc.cluster.local, old/*]}]}}
  ---
  apiVersion: networking.istio.io/v1
  kind: VirtualService
  metadata: {name: v, namespace: old}
  spec: {hosts: [web.old], exportTo: [old, .], http: [{match: [{sourceNamespace: old}]}]}
edits: {old: new}
---
about: "A StorageClass's Secrets follow a move."
config: {namespace: new}
input: |
  {apiVersion: v1, kind: Secret, metadata: {name: key, namespace: old}}
  ---
  apiVersion: storage.k8s.io/v1
  kind: StorageClass
  metadata: {name: block}
  parameters:
    csi.storage.k8s.io/controller-modify-secret-name: key
    csi.storage.k8s.io/controller-modify-secret-namespace: old
edits: {old: new}
---
about: "The references of CloudNativePG, Traefik, External Secrets, Istio and Argo Workflows follow."
config: {steps: [{namePrefix: p-, select: {name: ref}}]}
input: |
  {apiVersion: v1, kind: Secret, metadata: {name: ref}}
  ---
  {apiVersion: v1, kind: ConfigMap, metadata: {name: ref}}
  ---
  {apiVersion: v1, kind: Service, metadata: {name: ref}}
  ---
  {apiVersion: barmancloud.cnpg.io/v1, kind: ObjectStore, metadata: {name: ref}}
  ---
  {apiVersion: traefik.io/v1alpha1, kind: MiddlewareTCP, metadata: {name: ref}}
  ---
  {apiVersion: traefik.io/v1alpha1, kind: ServersTransport, metadata: {name: ref}}
  ---
  {apiVersion: argoproj.io/v1alpha1, kind: ClusterWorkflowTemplate, metadata: {name: ref}}
  ---
  apiVersion: postgresql.cnpg.io/v1
  kind: Cluster
  metadata: {name: a}
  spec:
    plugins: [{name: barman-cloud.cloudnative-pg.io, parameters: {barmanObjectName: ref}}]
    monitoring: {customQueriesConfigMap: [{name: ref, key: k}]}
    externalClusters: [{name: x, password: {name: ref, key: k}}]
  ---
  {apiVersion: traefik.io/v1alpha1, kind: IngressRouteTCP, metadata: {name: a}, spec: {routes: [{middlewares: [{name: ref}]}]}}
  ---
  {apiVersion: traefik.io/v1alpha1, kind: IngressRoute, metadata: {name: a}, spec: {routes: [{services: [{name: x, serversTransport: ref}]}]}}
  ---
  {apiVersion: traefik.io/v1alpha1, kind: TraefikService, metadata: {name: a}, spec: {mirroring: {name: ref, mirrors: [{name: ref}]}}}
  ---
  apiVersion: external-secrets.io/v1
  kind: SecretStore
  metadata: {name: a}
  spec: {provider: {vault: {caProvider: {type: ConfigMap, name: ref}, auth: {appRole: {roleRef: {name: ref, key: k}}}}}}
  ---
  {apiVersion: external-secrets.io/v1, kind: SecretStore, metadata: {name: b}, spec: {provider: {azurekv: {authSecretRef: {clientId: {name: ref}}}}}}
  ---
  {apiVersion: networking.istio.io/v1, kind: VirtualService, metadata: {name: a}, spec: {http: [{mirrors: [{destination: {host: ref}}]}]}}
  ---
  {apiVersion: networking.istio.io/v1, kind: DestinationRule, metadata: {name: a}, spec: {trafficPolicy: {tls: {credentialName: ref}}}}
  ---
  {apiVersion: argoproj.io/v1alpha1, kind: CronWorkflow, metadata: {name: a}, spec: {workflowSpec: {workflowTemplateRef: {name: ref, clusterScope: true}}}}
edits: {": ref": ": p-ref"}
---
about: "A token's claim, a Secret with Vault's role id and a Grafana account do not follow a namesake of another kind."
config: {steps: [{namePrefix: p-, select: {name: ref}}]}
input: |
  {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: ref}}
  ---
  {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: ref}}
  ---
  {apiVersion: v1, kind: ServiceAccount, metadata: {name: ref}}
  ---
  {apiVersion: security.istio.io/v1, kind: RequestAuthentication, metadata: {name: a}, spec: {jwtRules: [{outputClaimToHeaders: [{header: x, claim: "ref"}]}]}}
  ---
  {apiVersion: external-secrets.io/v1, kind: SecretStore, metadata: {name: a}, spec: {provider: {vault: {auth: {appRole: {roleRef: {name: "ref"}}}}}}}
  ---
  {apiVersion: generators.external-secrets.io/v1alpha1, kind: Grafana, metadata: {name: a}, spec: {serviceAccount: {name: "ref", role: Viewer}}}
edits: {": ref": ": p-ref"}
---
about: "Traefik's default TLSOption and TLSStore keep their name."
config: {namePrefix: p-}
input: |
  {apiVersion: traefik.io/v1alpha1, kind: TLSOption, metadata: {name: default}}
  ---
  {apiVersion: traefik.io/v1alpha1, kind: TLSStore, metadata: {name: default}}
  ---
  {apiVersion: traefik.io/v1alpha1, kind: TLSOption, metadata: {name: modern}}
edits: {modern: p-modern}
---
about: "Traefik's annotations join a namespace and a name with a hyphen."
config: {steps: [{namespace: new, namePrefix: p-, select: {kind: Middleware}}]}
input: |
  {apiVersion: traefik.io/v1alpha1, kind: Middleware, metadata: {name: basic-auth, namespace: my-shop}}
  ---
  apiVersion: networking.k8s.io/v1
  kind: Ingress
  metadata:
    name: door
    annotations: {traefik.ingress.kubernetes.io/router.middlewares: "other-basic@kubernetescrd,my-shop-basic-auth@kubernetescrd"}
edits: {my-shop: new, basic-auth: p-basic-auth}

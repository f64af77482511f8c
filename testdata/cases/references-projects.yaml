# In these cases a name that must follow is written plain, and one that must stay is in quotes.
about: "Flux: sources, values, dependencies and alerts."
config: {namePrefix: p-}
input: |
  {apiVersion: v1, kind: Secret, metadata: {name: my-auth, namespace: apps}}
  ---
  {apiVersion: v1, kind: ConfigMap, metadata: {name: my-values, namespace: apps}}
  ---
  {apiVersion: v1, kind: ServiceAccount, metadata: {name: my-deployer, namespace: apps}}
  ---
  apiVersion: source.toolkit.fluxcd.io/v1
  kind: OCIRepository
  metadata: {name: my-shop, namespace: apps}
  spec: {url: "oci://registry.example/my-shop", secretRef: {name: my-auth}, certSecretRef: {name: my-auth}}
  ---
  apiVersion: source.toolkit.fluxcd.io/v1
  kind: Bucket
  metadata: {name: my-files, namespace: apps}
  spec: {bucketName: "my-files", secretRef: {name: my-auth}}
  ---
  {apiVersion: source.toolkit.fluxcd.io/v1, kind: HelmRepository, metadata: {name: my-charts, namespace: flux-system}}
  ---
  apiVersion: helm.toolkit.fluxcd.io/v2
  kind: HelmRelease
  metadata: {name: my-db, namespace: apps}
  spec:
    chart: {spec: {chart: "my-db", sourceRef: {kind: HelmRepository, name: my-charts, namespace: flux-system}}}
    values: {fullnameOverride: "my-db", auth: {existingSecret: my-auth}}
  ---
  apiVersion: helm.toolkit.fluxcd.io/v2
  kind: HelmRelease
  metadata: {name: my-shop, namespace: apps}
  spec:
    releaseName: "my-shop"
    serviceAccountName: my-deployer
    chartRef: {kind: OCIRepository, name: my-shop}
    dependsOn: [{name: my-db}, {name: "my-db", namespace: other}]
    valuesFrom: [{kind: ConfigMap, name: my-values}, {kind: Secret, name: "my-values"}]
    kubeConfig: {secretRef: {name: my-auth}}
  ---
  apiVersion: kustomize.toolkit.fluxcd.io/v1
  kind: Kustomization
  metadata: {name: my-base, namespace: apps}
  spec:
    sourceRef: {kind: Bucket, name: my-files}
    decryption: {provider: sops, secretRef: {name: my-auth}}
    postBuild: {substitute: {APP: "my-shop"}, substituteFrom: [{kind: ConfigMap, name: my-values}]}
  ---
  {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: my-top, namespace: apps}, spec: {dependsOn: [{name: my-base}]}}
  ---
  {apiVersion: notification.toolkit.fluxcd.io/v1beta3, kind: Provider, metadata: {name: my-chat, namespace: apps}}
  ---
  apiVersion: notification.toolkit.fluxcd.io/v1beta3
  kind: Alert
  metadata: {name: my-alert, namespace: apps}
  spec: {providerRef: {name: my-chat}, eventSources: [{kind: HelmRelease, name: my-shop}, {kind: Kustomization, name: "*"}]}
edits: {" my-": " p-my-"}
stderr: [inferred 8 references]
---
about: "Argo CD: a project, from an Application in any namespace."
config: {namePrefix: p-}
input: |
  {apiVersion: argoproj.io/v1alpha1, kind: AppProject, metadata: {name: my-team, namespace: argocd}}
  ---
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: {name: my-shop, namespace: team}
  spec: {project: my-team, source: {path: "my-shop"}, destination: {name: "my-team", namespace: "my-shop"}}
  ---
  apiVersion: argoproj.io/v1alpha1
  kind: ApplicationSet
  metadata: {name: my-set, namespace: argocd}
  spec: {template: {metadata: {name: "my-shop"}, spec: {project: my-team}}}
edits: {" my-": " p-my-"}
---
about: "Istio: gateways, short and full hosts, and credentials."
config: {namePrefix: p-}
input: |
  {apiVersion: v1, kind: Service, metadata: {name: my-web, namespace: shop}}
  ---
  {apiVersion: v1, kind: Secret, metadata: {name: my-tls, namespace: istio-system}}
  ---
  apiVersion: networking.istio.io/v1
  kind: Gateway
  metadata: {name: my-edge, namespace: shop}
  spec: {servers: [{port: {name: "my-web", number: 443}, tls: {credentialName: my-tls}}]}
  ---
  apiVersion: networking.istio.io/v1
  kind: VirtualService
  metadata: {name: my-routes, namespace: shop}
  spec:
    hosts: [ my-web, "my-web.example.com"]
    gateways: [ my-edge, shop/my-edge, ./my-edge, other/my-edge, mesh]
    http: [{name: "my-web", route: [{destination: {host: my-web, subset: "my-web"}}], mirror: {host: my-web}}]
    tcp: [{route: [{destination: {host: my-web.shop.svc.cluster.local}}]}]
  ---
  {apiVersion: networking.istio.io/v1, kind: DestinationRule, metadata: {name: my-rule, namespace: shop}, spec: {host: my-web}}
  ---
  apiVersion: security.istio.io/v1
  kind: AuthorizationPolicy
  metadata: {name: my-policy, namespace: shop}
  spec: {targetRefs: [{group: "", kind: Service, name: my-web}, {group: gateway.networking.k8s.io, kind: Gateway, name: "my-edge"}]}
  ---
  apiVersion: argoproj.io/v1alpha1
  kind: Rollout
  metadata: {name: my-app, namespace: other}
  spec: {strategy: {canary: {trafficRouting: {istio: {virtualServices: [{name: my-routes.shop}, {name: "my-routes"}]}}}}}
edits: {" my-": " p-my-", shop/my-: shop/p-my-, ./my-: ./p-my-}
---
about: "External Secrets: stores, generators, and the Secret that is named after its maker."
config: {namePrefix: p-}
input: |
  {apiVersion: external-secrets.io/v1, kind: SecretStore, metadata: {name: my-store}}
  ---
  {apiVersion: generators.external-secrets.io/v1alpha1, kind: Password, metadata: {name: my-password}}
  ---
  {apiVersion: v1, kind: ConfigMap, metadata: {name: my-template}}
  ---
  apiVersion: external-secrets.io/v1
  kind: ExternalSecret
  metadata: {name: my-db}
  spec:
    secretStoreRef: {name: my-store}
    data: [{secretKey: "my-db", remoteRef: {key: "my-db"}}]
    dataFrom: [{sourceRef: {generatorRef: {apiVersion: generators.external-secrets.io/v1alpha1, kind: Password, name: my-password}}}]
    target: {template: {templateFrom: [{configMap: {name: my-template}}]}}
  ---
  apiVersion: external-secrets.io/v1
  kind: ExternalSecret
  metadata: {name: my-api}
  spec: {secretStoreRef: {kind: ClusterSecretStore, name: "my-store"}, target: {name: "my-api"}}
  ---
  apiVersion: external-secrets.io/v1alpha1
  kind: PushSecret
  metadata: {name: my-push}
  spec: {secretStoreRefs: [{name: my-store}], selector: {secret: {name: my-db}}}
  ---
  apiVersion: v1
  kind: Pod
  metadata: {name: my-web}
  spec: {containers: [{name: web, envFrom: [{secretRef: {name: my-db}}, {secretRef: {name: "my-api"}}, {configMapRef: {name: "my-db"}}]}]}
edits: {" my-": " p-my-"}
stderr: [inferred 4 references]
---
about: "Knative: a pod spec, and a mapped domain's service."
config: {steps: [{namePrefix: p-, reject: [{kind: DomainMapping}]}]}
input: |
  {apiVersion: v1, kind: ConfigMap, metadata: {name: my-knobs}}
  ---
  {apiVersion: v1, kind: ServiceAccount, metadata: {name: my-app}}
  ---
  apiVersion: serving.knative.dev/v1
  kind: Service
  metadata: {name: my-app}
  spec:
    template:
      spec:
        serviceAccountName: my-app
        containers: [{image: "my-app", envFrom: [{configMapRef: {name: my-knobs}}]}]
        volumes: [{name: "my-knobs", configMap: {name: my-knobs}}]
  ---
  apiVersion: serving.knative.dev/v1beta1
  kind: DomainMapping
  metadata: {name: shop.example.com}
  spec: {ref: {apiVersion: serving.knative.dev/v1, kind: Service, name: my-app}}
edits: {" my-": " p-my-"}
---
about: "Traefik and OpenShift: backends, middlewares and certificates."
config: {namePrefix: p-}
input: |
  {apiVersion: v1, kind: Service, metadata: {name: my-web}}
  ---
  {apiVersion: v1, kind: Secret, metadata: {name: my-tls}}
  ---
  {apiVersion: traefik.io/v1alpha1, kind: TLSOption, metadata: {name: my-modern}}
  ---
  {apiVersion: traefik.io/v1alpha1, kind: Middleware, metadata: {name: my-auth}, spec: {basicAuth: {secret: my-tls}}}
  ---
  {apiVersion: traefik.io/v1alpha1, kind: Middleware, metadata: {name: my-all}, spec: {chain: {middlewares: [{name: my-auth}]}}}
  ---
  {apiVersion: traefik.io/v1alpha1, kind: TraefikService, metadata: {name: my-split}, spec: {weighted: {services: [{name: my-web, weight: 1}]}}}
  ---
  apiVersion: traefik.io/v1alpha1
  kind: IngressRoute
  metadata: {name: my-route}
  spec:
    entryPoints: ["my-web"]
    routes:
    - kind: Rule
      middlewares: [{name: my-all}]
      services: [{name: my-web, port: 80}, {kind: TraefikService, name: my-split}, {name: "my-split"}]
    tls: {secretName: my-tls, options: {name: my-modern}}
  ---
  {apiVersion: traefik.io/v1alpha1, kind: IngressRouteTCP, metadata: {name: my-tcp}, spec: {routes: [{services: [{name: my-web}]}]}}
  ---
  apiVersion: route.openshift.io/v1
  kind: Route
  metadata: {name: my-route}
  spec: {to: {name: my-web}, alternateBackends: [{kind: Service, name: my-web}], tls: {externalCertificate: {name: my-tls}}}
  ---
  {apiVersion: security.openshift.io/v1, kind: SecurityContextConstraints, metadata: {name: my-scc}}
  ---
  apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata: {name: my-role}
  rules:
  - {apiGroups: [security.openshift.io], resources: [securitycontextconstraints], resourceNames: [ my-scc], verbs: [use]}
  - {apiGroups: [policy], resources: [podsecuritypolicies], resourceNames: ["my-scc"], verbs: [use]}
edits: {" my-": " p-my-"}
stderr: [inferred 2 references]
---
about: "Tekton: tasks and pipelines by reference, and never a list item's own name."
config: {namePrefix: p-}
input: |
  {apiVersion: tekton.dev/v1, kind: Task, metadata: {name: my-build}}
  ---
  {apiVersion: v1, kind: ServiceAccount, metadata: {name: my-bot}}
  ---
  {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: my-cache}}
  ---
  apiVersion: tekton.dev/v1
  kind: Pipeline
  metadata: {name: my-ci}
  spec:
    tasks: [{name: "my-build", taskRef: {name: my-build}}, {name: test, runAfter: ["my-build"], taskRef: {kind: ClusterTask, name: "my-build"}}]
    finally: [{name: last, taskRef: {kind: Task, name: my-build}}]
  ---
  apiVersion: tekton.dev/v1
  kind: PipelineRun
  metadata: {name: my-run}
  spec:
    pipelineRef: {name: my-ci}
    taskRunTemplate: {serviceAccountName: my-bot}
    taskRunSpecs: [{pipelineTaskName: "my-build"}]
    workspaces: [{name: "my-cache", persistentVolumeClaim: {claimName: my-cache}}]
edits: {" my-": " p-my-"}
stderr: [inferred 4 references]
---
about: "Crossplane: functions, compositions and runtime configs."
config: {steps: [{namePrefix: p-, reject: [{kind: CompositeResourceDefinition}]}]}
input: |
  {apiVersion: pkg.crossplane.io/v1beta1, kind: DeploymentRuntimeConfig, metadata: {name: my-runtime}}
  ---
  {apiVersion: pkg.crossplane.io/v1, kind: Function, metadata: {name: my-patch}, spec: {runtimeConfigRef: {name: my-runtime}}}
  ---
  {apiVersion: apiextensions.crossplane.io/v1, kind: Composition, metadata: {name: my-loom}, spec: {pipeline: [{step: "my-patch", functionRef: {name: my-patch}}]}}
  ---
  apiVersion: apiextensions.crossplane.io/v2
  kind: CompositeResourceDefinition
  metadata: {name: looms.example.com}
  spec: {defaultCompositionRef: {name: my-loom}}
edits: {" my-": " p-my-"}
stderr: [inferred 2 references]
---
about: "CloudNativePG: the cluster, its secrets and its storage, but not the names inside PostgreSQL."
config: {namePrefix: p-}
input: |
  {apiVersion: v1, kind: Secret, metadata: {name: my-app}}
  ---
  {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: my-fast}}
  ---
  {apiVersion: postgresql.cnpg.io/v1, kind: ClusterImageCatalog, metadata: {name: my-images}}
  ---
  apiVersion: postgresql.cnpg.io/v1
  kind: Cluster
  metadata: {name: my-pg}
  spec:
    imageCatalogRef: {apiGroup: postgresql.cnpg.io, kind: ClusterImageCatalog, name: my-images}
    bootstrap: {initdb: {database: "my-app", owner: "my-app", secret: {name: my-app}}}
    superuserSecret: {name: my-app}
    managed: {roles: [{name: "my-app", passwordSecret: {name: my-app}}]}
    certificates: {serverTLSSecret: my-app, clientCASecret: my-app}
    storage: {storageClass: my-fast}
  ---
  {apiVersion: postgresql.cnpg.io/v1, kind: Database, metadata: {name: my-app}, spec: {name: "my-app", cluster: {name: my-pg}}}
  ---
  {apiVersion: postgresql.cnpg.io/v1, kind: Publication, metadata: {name: my-feed}, spec: {databaseName: "my-app", cluster: {name: my-pg}}}
  ---
  {apiVersion: postgresql.cnpg.io/v1, kind: ScheduledBackup, metadata: {name: my-daily}, spec: {cluster: {name: my-pg}}}
edits: {" my-": " p-my-"}
stderr: [inferred 9 references]
---
about: "Autoscalers, snapshots, Karpenter and MetalLB."
config: {namePrefix: p-}
input: |
  {apiVersion: apps/v1, kind: Deployment, metadata: {name: my-web}}
  ---
  {apiVersion: autoscaling.k8s.io/v1, kind: VerticalPodAutoscaler, metadata: {name: my-vpa}, spec: {targetRef: {apiVersion: apps/v1, kind: Deployment, name: my-web}}}
  ---
  {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: my-data}}
  ---
  {apiVersion: snapshot.storage.k8s.io/v1, kind: VolumeSnapshotClass, metadata: {name: my-disks}}
  ---
  apiVersion: snapshot.storage.k8s.io/v1
  kind: VolumeSnapshot
  metadata: {name: my-copy}
  spec: {volumeSnapshotClassName: my-disks, source: {persistentVolumeClaimName: my-data}}
  ---
  {apiVersion: karpenter.k8s.aws/v1, kind: EC2NodeClass, metadata: {name: my-nodes}, spec: {role: "my-nodes"}}
  ---
  apiVersion: karpenter.sh/v1
  kind: NodePool
  metadata: {name: my-pool}
  spec: {template: {spec: {nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: my-nodes}}}}
  ---
  {apiVersion: metallb.io/v1beta1, kind: IPAddressPool, metadata: {name: my-lan}}
  ---
  {apiVersion: metallb.io/v1beta1, kind: L2Advertisement, metadata: {name: my-l2}, spec: {ipAddressPools: [ my-lan]}}
edits: {" my-": " p-my-"}
stderr: [inferred 2 references]
---
about: "Less common fields of Kubernetes, Gateway API, cert-manager, KEDA and Argo Rollouts."
config: {namePrefix: p-}
input: |
  {apiVersion: v1, kind: Secret, metadata: {name: my-key}}
  ---
  {apiVersion: v1, kind: ServiceAccount, metadata: {name: my-app}}
  ---
  {apiVersion: v1, kind: Endpoints, metadata: {name: my-store, namespace: disks}}
  ---
  {apiVersion: v1, kind: PersistentVolume, metadata: {name: my-disk}, spec: {glusterfs: {endpoints: my-store, endpointsNamespace: disks}}}
  ---
  {apiVersion: example.com/v1, kind: Bucket, metadata: {name: my-site}}
  ---
  {apiVersion: cert-manager.io/v1, kind: ClusterIssuer, metadata: {name: my-ca}}
  ---
  apiVersion: networking.k8s.io/v1
  kind: Ingress
  metadata: {name: my-door, annotations: {cert-manager.io/issuer: my-ca, cert-manager.io/issuer-kind: ClusterIssuer}}
  spec: {defaultBackend: {resource: {apiGroup: example.com, kind: Bucket, name: my-site}}}
  ---
  {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: my-back, annotations: {cert-manager.io/issuer: "my-ca"}}}
  ---
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: my-guard}
  spec:
    matchConstraints:
      resourceRules: [{apiGroups: [example.com], resources: [buckets], resourceNames: [ my-site]}]
      excludeResourceRules: [{apiGroups: [""], resources: [secrets], resourceNames: [ my-key, "my-site"]}]
  ---
  apiVersion: cert-manager.io/v1
  kind: Issuer
  metadata: {name: my-vault}
  spec:
    vault: {auth: {aws: {role: "my-app", serviceAccountRef: {name: my-app}}}}
    venafi: {ngts: {credentialsRef: {name: my-key}}}
    acme: {solvers: [{http01: {ingress: {name: my-door}}}]}
  ---
  {apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, metadata: {name: my-edge}}
  ---
  apiVersion: gateway.networking.x-k8s.io/v1alpha1
  kind: XListenerSet
  metadata: {name: my-more}
  spec: {parentRef: {name: my-edge}, listeners: [{name: "my-edge", tls: {certificateRefs: [{name: my-key}]}}]}
  ---
  apiVersion: keda.sh/v1alpha1
  kind: TriggerAuthentication
  metadata: {name: my-login}
  spec: {oauth2: {clientSecret: {valueFrom: {secretKeyRef: {name: my-key}}}}, hashiCorpVault: {credential: {serviceAccountName: my-app}}}
  ---
  {apiVersion: eventing.keda.sh/v1alpha1, kind: CloudEventSource, metadata: {name: my-events}, spec: {authenticationRef: {name: my-login}}}
  ---
  {apiVersion: getambassador.io/v3alpha1, kind: Mapping, metadata: {name: my-map}}
  ---
  {apiVersion: traefik.io/v1alpha1, kind: TraefikService, metadata: {name: my-split}}
  ---
  {apiVersion: apisix.apache.org/v2, kind: ApisixRoute, metadata: {name: my-route}}
  ---
  {apiVersion: appmesh.k8s.aws/v1beta2, kind: VirtualService, metadata: {name: my-mesh}}
  ---
  {apiVersion: appmesh.k8s.aws/v1beta2, kind: VirtualNode, metadata: {name: my-node}}
  ---
  apiVersion: argoproj.io/v1alpha1
  kind: Rollout
  metadata: {name: my-web}
  spec:
    strategy:
      canary:
        trafficRouting:
          ambassador: {mappings: [ my-map]}
          traefik: {weightedTraefikServiceName: my-split}
          apisix: {route: {name: my-route}}
          appMesh: {virtualService: {name: my-mesh}, virtualNodeGroup: {canaryVirtualNodeRef: {name: my-node}}}
  ---
  apiVersion: argoproj.io/v1alpha1
  kind: AnalysisTemplate
  metadata: {name: my-check}
  spec:
    metrics:
    - provider: {datadog: {secretRef: {name: my-key, namespaced: true}}}
    - provider: {datadog: {secretRef: {name: "my-key"}}}
edits: {" my-": " p-my-"}
stderr: [inferred 5 references]
---
about: "kpt's depends-on follows each name and namespace in its list."
config: {namePrefix: p-, namespace: prod}
input: |
  {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: my-db, namespace: dev}}
  ---
  {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: my-reader}}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: my-knobs
    namespace: dev
    annotations:
      config.kubernetes.io/depends-on: apps/namespaces/dev/StatefulSet/my-db, /namespaces/dev/Secret/my-db,rbac.authorization.k8s.io/ClusterRole/my-reader
edits: {" my-": " p-my-", ": dev": ": prod", dev/StatefulSet/my-db: prod/StatefulSet/p-my-db, Role/my-: Role/p-my-}
---
about: "Cluster-scoped kinds of other projects get no namespace."
config: {namespace: shop}
input: |
  {apiVersion: eventing.keda.sh/v1alpha1, kind: ClusterCloudEventSource, metadata: {name: a}}
  ---
  {apiVersion: gateway.networking.x-k8s.io/v1alpha1, kind: XMesh, metadata: {name: a}}
  ---
  {apiVersion: snapshot.storage.k8s.io/v1, kind: VolumeSnapshotClass, metadata: {name: a}}
  ---
  {apiVersion: external-secrets.io/v1, kind: ClusterSecretStore, metadata: {name: a}}
  ---
  {apiVersion: kyverno.io/v1, kind: ClusterPolicy, metadata: {name: a}}
  ---
  {apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: a}}
  ---
  {apiVersion: apiextensions.crossplane.io/v1, kind: Composition, metadata: {name: a}}
  ---
  {apiVersion: security.openshift.io/v1, kind: SecurityContextConstraints, metadata: {name: a}}
  ---
  {apiVersion: kyverno.io/v1, kind: Policy, metadata: {name: b}}
edits: {"name: b": "name: b, namespace: shop"}

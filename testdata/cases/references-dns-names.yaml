about: "A webhook with a cert-manager Certificate needs no replacement after a prefix and a move."
kustomize: "It leaves the DNS names, the issuer and the CA annotation on the old names, so the webhook's certificate is wrong."
config: {namespace: shop, namePrefix: p-}
input: |
  {apiVersion: v1, kind: Service, metadata: {name: hook, namespace: old}}
  ---
  {apiVersion: cert-manager.io/v1, kind: Issuer, metadata: {name: self, namespace: old}}
  ---
  apiVersion: cert-manager.io/v1
  kind: Certificate
  metadata: {name: cert, namespace: old}
  spec:
    dnsNames: [hook.old.svc, hook.old.svc.cluster.local]
    issuerRef: {kind: Issuer, name: self}
    secretName: hook.old.svc
  ---
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata: {name: check, annotations: {cert-manager.io/inject-ca-from: old/cert}}
  webhooks:
  - {clientConfig: {service: {name: hook, namespace: old}}}
edits: {"name: ": "name: p-", ": old}": ": shop}", old/cert: shop/p-cert, "[hook.old.svc, hook.old": "[p-hook.shop.svc, p-hook.shop"}
---
about: "Only whole labels that were exactly a Service of the input follow, in any string."
config: {steps: [{namespace: shop, namePrefix: p-, reject: [{kind: ConfigMap}]}]}
input: |
  {apiVersion: v1, kind: Service, metadata: {name: db, namespace: old}}
  ---
  {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: pg, namespace: old}}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: "site", namespace: far}
  data:
    follows: |
      postgres://u@db.old.svc:5432/db,db.old.svc.cluster.local.
      *.db.old.svc pg-0.db.old.svc ${HOST:-db.old.svc} other-1.db.old.svc
    stays: |
      db my-db.old.svc my_db.old.svc ${P}db.old.svc db.older.svc db.shop.svc other.old.svc
      db.old.svcs db.old.svc.example.com db.old.svc.cluster.local.example.com
edits:
  "name: db": "name: p-db"
  "name: pg": "name: p-pg"
  ": old}": ": shop}"
  "@db.old.svc:5432/db,db.old": "@p-db.shop.svc:5432/db,p-db.shop"
  "*.db.old.svc pg-0.db.old.svc ${HOST:-db.old.svc} other-1.db.old": "*.p-db.shop.svc p-pg-0.p-db.shop.svc ${HOST:-p-db.shop.svc} other-1.p-db.shop"
stderr: ['data.stays: "db" may mean Service shop/p-db']
---
about: "The rest of a secret is not shown beside the name that follows in it."
args: [--explain]
config: {steps: [{namePrefix: p-, select: {kind: Service}}]}
input: |
  {apiVersion: v1, kind: Service, metadata: {name: db, namespace: old}}
  ---
  {apiVersion: v1, kind: Secret, metadata: {name: url}, stringData: {url: "pg://root:hunter2@db.old.svc/x"}}
edits: {"name: db": "name: p-db", "@db": "@p-db"}
stderr: [stringData.url]
hides: [hunter2]
---
about: "A field that a replacement wrote is left alone, and a source gives the new name."
config:
  steps:
  - {namePrefix: p-, select: {kind: Service}}
  - replacements:
    - {sourceValue: db.old.svc, targets: [{select: {kind: ConfigMap}, fieldPaths: [data.given, "data.[app.yaml].given"]}]}
    - {source: {kind: ConfigMap, fieldPath: data.host}, targets: [{select: {kind: ConfigMap}, fieldPaths: [data.copy]}]}
input: |
  {apiVersion: v1, kind: Service, metadata: {name: db, namespace: old}}
  ---
  {apiVersion: v1, kind: Service, metadata: {name: api, namespace: old}}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: site}
  data:
    host: db.old.svc
    given: unset
    copy: none
    app.yaml: |
      given: unset
      api: api.old.svc
edits: {"name: db": "name: p-db", ": api": ": p-api", "host: db": "host: p-db", unset: db.old.svc, none: p-db.old.svc}
---
about: "A host follows though another part of its field was written."
config:
  steps:
  - {namePrefix: p-, select: {kind: Service}}
  - replacements: [{sourceValue: "80", targets: [{select: {kind: ConfigMap}, fieldPaths: [data.url], options: {pattern: PORT}}]}]
input: |
  {apiVersion: v1, kind: Service, metadata: {name: db, namespace: old}}
  ---
  {apiVersion: v1, kind: ConfigMap, metadata: {name: site}, data: {url: "db.old.svc:PORT"}}
edits: {"name: db": "name: p-db", "db.old.svc:PORT": "p-db.old.svc:80"}
---
about: "A write to one field of a document keeps only that field from following."
config:
  steps:
  - {namePrefix: p-, select: {kind: Service}}
  - replacements:
    - {sourceValue: mydb.old.svc, targets: [{select: {kind: ConfigMap}, fieldPaths: [data.conf.a]}]}
    - {sourceValue: "http://api", targets: [{select: {kind: ConfigMap}, fieldPaths: [data.conf.b]}]}
input: |
  {apiVersion: v1, kind: Service, metadata: {name: db, namespace: old}}
  ---
  {apiVersion: v1, kind: Service, metadata: {name: api, namespace: old}}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: site, namespace: old}
  data:
    conf: |
      a: first
      b: second
      c: db.old.svc
      d: http://api/d
edits: {": db": ": p-db", ": api": ": p-api", api/d: p-api/d, first: mydb.old.svc, second: "http://api"}
---
about: "Filling a placeholder in one line does not keep the hosts of other lines from following."
config:
  values: {level: debug}
  steps: [{namePrefix: p-, select: {kind: Service}}, {substitute: {}}]
input: |
  {apiVersion: v1, kind: Service, metadata: {name: db}}
  ---
  {apiVersion: v1, kind: ConfigMap, metadata: {name: site}, data: {conf: "level=${level}\nhost=db\n"}}
edits: {db: p-db, "${level}": debug}
---
about: "A short host means only a Service of the resource's own namespace."
config: {strict: true, steps: [{namePrefix: p-, select: {kind: Service}}]}
input: |
  {apiVersion: v1, kind: Service, metadata: {name: order-db, namespace: a}, spec: {ports: [{port: 80}]}}
  ---
  {apiVersion: v1, kind: ConfigMap, metadata: {name: near, namespace: a}, data: {DB_HOST: order-db}}
  ---
  {apiVersion: v1, kind: ConfigMap, metadata: {name: far, namespace: b}, data: {DB_HOST: "order-db", URL: "http://order-db:80"}}
edits: {" order-db": " p-order-db"}
---
about: "A move that parts a short host from its Service warns."
config: {steps: [{namespace: c, select: {kind: Service}}]}
edits: {"order-db, namespace: a": "order-db, namespace: c"}
stderr: [data.DB_HOST, no longer in this resource's namespace]
---
about: "A selector for one pod follows its StatefulSet, and a user name in an expression its ServiceAccount."
config: {steps: [{nameSuffix: -s, namespace: new, reject: [{kind: MutatingWebhookConfiguration}]}]}
input: |
  {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: queue, namespace: old}}
  ---
  {apiVersion: v1, kind: ServiceAccount, metadata: {name: robot, namespace: old}}
  ---
  {apiVersion: v1, kind: Service, metadata: {name: first, namespace: old}, spec: {selector: {statefulset.kubernetes.io/pod-name: queue-0}}}
  ---
  apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingWebhookConfiguration
  metadata: {name: hook}
  webhooks: [{matchConditions: [{expression: "request.userInfo.username != 'system:serviceaccount:old:robot'"}]}]
edits: {old: new, queue: queue-s, robot: robot-s, first: first-s}
---
about: "An explanation has each host that follows, and each mention that stays."
args: [--explain]
config: {steps: [{namePrefix: p-, select: {kind: Service}}]}
input: |
  {apiVersion: v1, kind: Service, metadata: {name: db}}
  ---
  {apiVersion: v1, kind: ConfigMap, metadata: {name: site}, data: {DB_HOST: db, note: "the (db) is slow"}}
  ---
  {apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {password: "old db"}}
edits: {": db": ": p-db"}
stderr: ["data.DB_HOST: db → p-db (a short host)", "data.note stays, though"]
hides: [password]
---
about: "Adding to a list or merging into it does not keep the hosts that it had from following."
config:
  steps:
  - {namePrefix: p-, select: {kind: Service}}
  - replacements:
    - {sourceValue: --first, targets: [{select: {kind: Pod}, fieldPaths: [spec.containers.0.args], options: {mode: prepend}}]}
    - sourceValue: {env: [{name: B, value: b}]}
      targets: [{select: {kind: Pod}, fieldPaths: [spec.containers.0], options: {mode: patch}}]
    - {sourceValue: {b: b}, targets: [{select: {kind: ConfigMap}, fieldPaths: [data], options: {mode: merge}}]}
input: |
  {apiVersion: v1, kind: Service, metadata: {name: db}}
  ---
  {apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, args: [--host=db], env: [{name: HOST, value: db}]}]}}
  ---
  {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {HOST: db}}
output: |
  {apiVersion: v1, kind: Service, metadata: {name: p-db}}
  ---
  apiVersion: v1
  kind: Pod
  metadata: {name: a}
  spec: {containers: [{name: a, args: [--first, --host=p-db], env: [{name: HOST, value: p-db}, {name: B, value: b}]}]}
  ---
  {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {HOST: p-db, b: b}}
---
about: "followKustomize says so where it can do nothing."
config: {followKustomize: true}
stderr: [followKustomize does nothing here]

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
about: "A host that stays only because another part of its field was written warns."
config:
  steps:
  - {namePrefix: p-, select: {kind: Service}}
  - replacements: [{sourceValue: "80", targets: [{select: {kind: ConfigMap}, fieldPaths: [data.url], options: {pattern: PORT}}]}]
input: |
  {apiVersion: v1, kind: Service, metadata: {name: db, namespace: old}}
  ---
  {apiVersion: v1, kind: ConfigMap, metadata: {name: site}, data: {url: "db.old.svc:PORT"}}
edits: {"name: db": "name: p-db", PORT: "80"}
stderr: ['data.url: "db.old.svc" is left as it is', 'now "p-db.old.svc"']

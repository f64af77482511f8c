about: "Kinds whose name is their meaning get no prefix, and a SealedSecret that may be renamed takes its Secret along."
kustomize: "It renames them all, and the strict SealedSecret can no longer be decrypted."
config: {namePrefix: p-}
input: |
  {apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: disk.example.com}}
  ---
  {apiVersion: apiextensions.crossplane.io/v2, kind: CompositeResourceDefinition, metadata: {name: looms.example.com}}
  ---
  {apiVersion: bitnami.com/v1alpha1, kind: SealedSecret, metadata: {name: strict, namespace: barn}}
  ---
  apiVersion: bitnami.com/v1alpha1
  kind: SealedSecret
  metadata: {name: wide, namespace: barn, annotations: {sealedsecrets.bitnami.com/namespace-wide: "true"}}
  spec: {template: {metadata: {name: wide, namespace: barn}}}
  ---
  {apiVersion: v1, kind: ServiceAccount, metadata: {name: app, namespace: barn}, imagePullSecrets: [{name: strict}, {name: wide}]}
edits: {"name: wide": "name: p-wide", "name: app": "name: p-app"}
---
about: "Moving a SealedSecret that is bound to its namespace warns."
config: {namespace: shop}
edits: {barn: shop}
stderr: [SealedSecret shop/strict, SealedSecret shop/wide, sealed for the namespace "barn"]
---
about: "One that is sealed for the whole cluster moves freely."
config: {namespace: shop, strict: true}
input: |
  {apiVersion: bitnami.com/v1alpha1, kind: SealedSecret, metadata: {name: a, namespace: barn, annotations: {sealedsecrets.bitnami.com/cluster-wide: "true"}}}
edits: {barn: shop}

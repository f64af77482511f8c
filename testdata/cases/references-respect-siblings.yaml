about: "A reference follows only the kind that the fields beside it name, and only once."
kustomize: "It renames the autoscaler's target and the rule's name, though they are for other kinds."
config: {namePrefix: qa-}
input: |
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: press}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: press}
  ---
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: scaler}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: StatefulSet, name: press}
  ---
  apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata: {name: reader}
  rules:
  - {apiGroups: [""], resources: [secrets], resourceNames: [press]}
  - {apiGroups: [""], resources: [configmaps], resourceNames: [press, other]}
edits: {"metadata: {name: ": "metadata: {name: qa-", "[press, other]": "[qa-press, other]"}

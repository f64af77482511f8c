steps:
- nameSuffix: -site
  select: {kind: ConfigMap|Service}
- replacements:
  - sourceValue: worker-north
    targets: [{select: {kind: ServiceAccount}}]
  - sourceValue: StatefulSet
    targets: [{select: {kind: Deployment}, fieldPaths: [kind]}]

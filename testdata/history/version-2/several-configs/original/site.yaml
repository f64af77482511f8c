steps:
- nameSuffix: -north
  select: {kind: ConfigMap|Service}
- replacements:
  - sourceValue: mirror
    targets: [{select: {kind: Pod}, fieldPaths: [spec.containers.0.image], options: {delimiter: /, index: -1}}]
  - sourceValue: worker-north
    targets: [{select: {kind: ServiceAccount}}]
  - sourceValue: StatefulSet
    targets: [{select: {kind: Deployment}, fieldPaths: [kind]}]

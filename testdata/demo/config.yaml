apiVersion: krm-replace/v1
kind: ReplacementTransformer
metadata: {name: prod}
namePrefix: prod-
replacements:
- source: {kind: ConfigMap, name: settings, fieldPath: data.version}
  targets:
  - select: {kind: Deployment}
    reject: [{name: cache}] # its name before the prefix
    fieldPaths: [spec.template.spec.containers.*.image]
    options: {delimiter: ":", index: 1}

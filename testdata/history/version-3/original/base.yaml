apiVersion: krm-replace/v1
kind: ReplacementTransformer
metadata: {name: base}
values: {region: north, port: "80", login: Zq81xPw07}
steps:
- {namespace: shop, createNamespace: true}
- {namePrefix: dev-}
- substitute: {encoding: base64}
- replacements:
  - sourceValue: new-key
    targets: [{select: {kind: ConfigMap}, fieldPaths: [data.old-key], options: {key: true}}]
- remove:
  - {select: {kind: ConfigMap}, fieldPaths: [data.debug]}
  - {select: {kind: Pod}, fieldPaths: [spec.containers.0.args.0]}

apiVersion: krm-replace/v1
kind: ReplacementTransformer
metadata:
  name: env
namespace: north
namePrefix: north-
replacements:
- sourceValue: north
  targets: [{select: {kind: Pod}, fieldPaths: [spec.containers.0.image], options: {delimiter: /, index: -1}}]

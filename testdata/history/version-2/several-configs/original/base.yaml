metadata: {name: base}
namespace: north
namePrefix: north-
replacements:
- sourceValue: north.example
  targets: [{select: {kind: Pod}, fieldPaths: [spec.containers.0.image], options: {delimiter: /, index: -1}}]
ignoreReferences: [{select: {kind: Pod}, fieldPaths: [spec.volumes.1.secret.secretName]}]

metadata: {name: env}
values: {stage: dev, password: swordfish}
namePrefix: {sources: {stage: {values: stage}}, template: "${stage}-"}
namespace: {source: {values: stage}}
replacements:
- source: {values: stage}
  targets:
  - {select: {kind: Pod}, fieldPaths: [spec.containers.0.image], options: {delimiter: /, index: -1}}
  - {select: {kind: Pod}, fieldPaths: [spec.containers.0.args], options: {mode: append}}
  - {select: {kind: Pod}, fieldPaths: [metadata.labels.tier], options: {key: true}}
- sourceValue: {hostname: web}
  targets:
  - {select: {kind: Pod}, fieldPaths: [spec], options: {mode: merge}}
remove: [{select: {kind: Pod}, fieldPaths: [spec.hostNetwork]}]
substitute: {}

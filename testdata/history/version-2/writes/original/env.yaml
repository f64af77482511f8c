metadata: {name: env}
values: {stage: north}
replacements:
- source: {values: stage}
  targets:
  - {select: {kind: Pod}, fieldPaths: [spec.containers.0.image], options: {delimiter: /, index: -1}}
  - {select: {kind: Pod}, fieldPaths: [spec.containers.0.args], options: {mode: append}}
  - {select: {kind: Pod}, fieldPaths: [metadata.labels.tier], options: {key: true}}
  - {select: {kind: ConfigMap}, fieldPaths: ["data.[app.json].url"], options: {pattern: HOST}}
  - {select: {kind: ConfigMap}, fieldPaths: [data.packed], options: {pattern: HOST, encoding: base64}}
- sourceValue: {hostname: north, priority: 2}
  targets: [{select: {kind: Pod}, fieldPaths: [spec], options: {mode: merge}}]
remove: [{select: {kind: Pod}, fieldPaths: [spec.hostNetwork, "spec.containers.0.args.[=--debug]"]}]
substitute: {}

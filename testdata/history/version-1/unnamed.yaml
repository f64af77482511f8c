nameSuffix: -v2
replacements:
- sourceValue: worker
  targets: [{select: {name: robot, kind: ServiceAccount}}]
- sourceValue: ghcr.io/acme
  targets: [{select: {kind: Pod}, fieldPaths: [spec.containers.*.image], options: {delimiter: /, index: 0}}]
- sourceValue: edge
  targets: [{select: {kind: ConfigMap}, fieldPaths: [data.route], options: {delimiter: ., index: -1}}]
- sourceValue: north-api
  targets: [{select: {kind: ConfigMap}, fieldPaths: [data.host], options: {pattern: api}}]
- sourceValue: --fast
  targets: [{select: {kind: Pod}, fieldPaths: ["spec.containers.0.args.[=--slow]"], options: {create: true}}]

metadata: {name: env}
values: {password: north-Zq8x, host: db.example}
replacements:
- source: {values: password, secret: true}
  targets:
  - {select: {kind: Pod}, fieldPaths: [spec.containers.0.args], options: {mode: append}}
  - {select: {kind: Pod}, fieldPaths: [spec.containers.0.env.0.value], options: {pattern: 'app:(\$\(PW\))@'}}
  - {select: {kind: Secret}, fieldPaths: [stringData.dsn], options: {pattern: 'admin:([^@]*)@'}}
- sourceValue: {key: north-Zq8x-key}
  targets: [{select: {kind: Secret}, fieldPaths: [stringData], options: {mode: merge}}]
- sourceValue: x@north-Zq8x
  targets: [{select: {kind: Secret}, fieldPaths: [stringData.mail], options: {delimiter: "@", index: 0}}]
remove: [{select: {kind: Secret}, fieldPaths: [stringData.spare]}]
substitute: {}

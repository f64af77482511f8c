# Every key that 0.2.0 added.
apiVersion: krm-replace/v1
kind: ReplacementTransformer
metadata: {name: every-key}
values: {stage: dev, tag: "2"}
ignoreReferences: [{select: {kind: Pod}, reject: [{document: values.yaml}], fieldPaths: [spec.volumes]}]
steps:
- namePrefix: {sources: {stage: {values: stage, secret: false}}, template: "${stage}-"}
  nameSuffix: {source: {values: tag}}
  select: {kind: ConfigMap}
- images:
  - {name: shop/web, newName: mirror/web, newTag: {source: {values: tag}}}
  - {name: shop/side, tagSuffix: -slim}
  - {name: shop/log, digest: "sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"}
  replacements:
  - source: {self: true, fieldPath: metadata.name, options: {optional: true}}
    targets:
    - {select: {kind: Press}, fieldPaths: [spec.limits.cpu], options: {key: true, allowEmpty: true}}
  - sourceValue: {containers: [{name: side, workingDir: /side}]}
    targets:
    - {select: {kind: Pod}, fieldPaths: [$pod.spec], options: {mode: patch}, allowEmpty: true}
  remove:
  - select: {kind: Press}
    reject: [{name: other}]
    fieldPaths: [spec.old]
    options: {optional: true, allowEmpty: true, encoding: none}
    allowEmpty: true
  vars:
  - {name: HOST, objref: {apiVersion: v1, kind: ConfigMap, name: knobs}, fieldref: {fieldPath: data.host}}
  substitute: {from: [{kind: ConfigMap}], env: true, unresolved: keep}
- propagate: {parents: {loft: barn}, kinds: [{kind: ConfigMap}], onConflict: keep, path: "${namespace}.yaml"}
- checkCrds:
    baseline: input.yaml
    ignore: [{crd: presses.orchard.example, version: v1, path: spec, validation: kind}]
    servedVersions: false
- checksum: {}
  assert:
  - select: {kind: Press}
    reject: [{name: other}]
    fieldPaths: [spec.packed]
    matches: south
    notMatches: north
    message: it must be in the south
    options: {encoding: base64}
    allowEmpty: true

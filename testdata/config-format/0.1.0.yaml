# Every key that 0.1.0 knew.
apiVersion: krm-replace/v1
kind: ReplacementTransformer
metadata: {name: every-key}
strict: false
argsOneLiner: ""
argsFromFile: ""
nameReferences:
- kind: ConfigMap
  group: ""
  version: v1
  fieldSpecs: [{kind: Press, group: orchard.example, version: v1, path: spec/settings, create: false}]
steps:
- namePrefix: dev-
  nameSuffix: -b
  select: {kind: ConfigMap}
  reject: [{name: other}]
- namespace: loft
  select: {kind: Pod}
- replacements:
  - source:
      group: ""
      version: v1
      kind: ConfigMap
      name: knobs
      namespace: barn
      nameGlob: "kn*"
      pathGlob: "*.yaml"
      labelSelector: tier=back
      annotationSelector: note=shared
      fieldPath: data.route
      options: {delimiter: /, index: 1, create: false}
    targets:
    - select: {group: orchard.example, version: v1, kind: Press, name: cider, namespace: barn, nameGlob: "c*"}
      reject: [{pathGlob: "other/*"}, {labelSelector: tier=front}, {annotationSelector: note=other}]
      fieldPaths: [spec.old]
      options: {delimiter: ., index: -1, mode: replace, type: string}
  - sources:
      port: {kind: ConfigMap, fieldPath: data.host, options: {pattern: ':(\d+)'}}
      packed: {kind: ConfigMap, fieldPath: data.packed, options: {encoding: base64}}
      variable: {env: KRM_REPLACE_UNSET, default: fallback}
      text: {file: value.txt}
    template: ${port} ${packed} ${variable} ${text}
    targets:
    - {select: {kind: Press}, fieldPaths: [spec.packed, spec.absent], options: {pattern: south, encoding: base64, optional: true}}
  - sourceValue: {disk: 2}
    targets:
    - {select: {kind: Press}, fieldPaths: [spec.limits], options: {mode: merge}}
    - {select: {kind: Press}, fieldPaths: [spec.list], options: {mode: append}}
    - {select: {kind: Press}, fieldPaths: [spec.json], options: {create: true, type: json}}
  - path: included.yaml
- propagate:
    parents: {loft: barn}
    kinds: [{kind: ConfigMap, group: "", mode: Propagate}]
    onConflict: overwrite
    managedLabels: [team]
    managedAnnotations: [owner]
    select: {kind: ConfigMap}
    reject: [{name: other}]
- checkCrds:
    baseline: input.yaml
    validations:
    - {name: enum, enforcement: Warn, configuration: {additionPolicy: Allow}}
    - {name: pattern, enforcement: Error, configuration: {removalPolicy: Allow}}
    - {name: nullable, enforcement: Error, configuration: {toNullablePolicy: Allow}}
    unhandledEnforcement: None
    conversion: Ignore

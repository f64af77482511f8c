about: "kustomize's own transformer config, with keys in any case and a file of replacements."
input: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: site}
  data: {a: one, b: two}
files:
  more/1.yaml: "sourceValue: 1.10\ntargets: [{select: {}, fieldpaths: [data.a]}]\n"
  more/2.yaml: "- sourceValue: X\n  targets: [{select: {}, fieldPaths: [data.b]}]\n"
config: {apiVersion: builtin, kind: ReplacementTransformer, metadata: {name: x}, replacements: [{path: more/*.yaml}]}
edits: {one: '"1.10"', two: X}
---
about: "A ConfigMap."
config:
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: function-input}
  data: {nameSuffix: "-1", strict: "true", replacements: "[{sourceValue: X, targets: [{select: {}, fieldPaths: [data.a]}]}]"}
edits: {one: X, site: site-1}
---
about: "Every mistake is reported in one run, each with its line."
config: |
  namePrefx: a-
  nameSuffix: -1
  replacements:
  - source: {kind: ConfigMap, apiVersion: v1}
    sourceValue: x
    targets:
    - select: {name: "(", labelSelector: "a b"}
      fieldPath: data.a
    - fieldPaths: [a..b, "a.[b"]
      options: {pattern: x, delimiter: /, mode: merg}
  - path: absent.yaml
  - sources: {a: {env: A, kind: Secret}}
    template: "${b|slugg}"
error:
- 'config.yaml:1: namePrefx: unknown key; did you mean "namePrefix"?'
- "config.yaml:2: nameSuffix: must be a string, not an integer; put it in quotes"
- "config.yaml:4: replacements.0.source.apiVersion: unknown key; write group and version"
- "config.yaml:4: replacements.0: source and sourceValue are mutually exclusive"
- "config.yaml:7: replacements.0.targets.0.select.name"
- not a valid label selector
- 'config.yaml:8: replacements.0.targets.0.fieldPath: unknown key; did you mean "fieldPaths"?'
- "config.yaml:9: replacements.0.targets.1: needs select"
- empty segment
- 'a "]" is missing'
- pattern and delimiter
- 'did you mean "merge"'
- 'config.yaml:11: replacements.1: "absent.yaml" matches no file'
- cannot go with kind
- 'config.yaml:13: replacements.2.template: "${b|slugg}" has an unknown filter; did you mean "slug"?'
- needs at least one entry in targets
---
about: "Options that make no sense together say why."
config:
- sourceValue: x
  targets:
  - {select: {}, options: {create: true, optional: true}}
  - {select: {}, options: {create: true}, fieldPaths: ["**.a"]}
  - {select: {}, options: {mode: append, pattern: a}}
  - {select: {}, options: {mode: merge, type: json}}
  - {select: {}, options: {pattern: "(?<=a)b"}}
error: [optional skips it, at which depth, "mode: append is for a map or a list", cannot merge, not a valid RE2 regex]
---
about: "A duplicate key."
config: "namePrefix: a-\nnamePrefix: b-\n"
error: ["config.yaml:2", duplicate key]
---
about: "A blank value is not null."
config: "- sourceValue:\n  targets: [{select: {}, fieldPaths: [data.a]}]\n"
error: [is blank]
---
about: "steps beside other step keys."
config: {namePrefix: a-, steps: [{nameSuffix: -b}, {select: {}}]}
error: [cannot stand beside namePrefix, needs one of]
---
about: "An empty config."
config: "# nothing\n"
error: [config is empty]
---
about: "A file outside the config's folder."
config: [{source: {file: ../outside}, targets: [{select: {}}]}]
error: [lies outside]
---
about: "A mistake in an included file names that file."
files: {more.yaml: "sourceValue: x\ntargets:\n- select: {knd: Pod}\n"}
config: [{path: more.yaml}]
error: ["more.yaml:3", 'did you mean "kind"']

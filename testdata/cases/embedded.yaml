about: "JSON in YAML in a string, as a source and as a target."
input: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: mill}
  data:
    app.yaml: |
      db: '{"host": "barn", "port": 5432}' # inner
      list:
        - {name: a, level: info}
        - {name: b, level: info}
    quoted: "{\n  \"ratio\": 1,\n  \"note\": \"caf\u00e9\"\n}"
    empty.json: ""
    empty.yaml: ""
    notes: "not: [valid"
config: [{source: {fieldPath: "data.[app.yaml].list.[name=b].name"}, targets: [{select: {}, fieldPaths: ["data.[app.yaml].db.host"]}]}]
edits: {barn: b}
---
about: "A match inside takes every item."
config: [{sourceValue: debug, targets: [{select: {}, fieldPaths: ["data.[app.yaml].list.[level=info].level"]}]}]
edits: {info: debug}
---
about: "JSON has one kind of number, and its escapes stay."
config: [{sourceValue: "1.5", targets: [{select: {}, fieldPaths: [data.quoted.ratio]}]}]
edits: {'ratio\": 1': 'ratio\": 1.5'}
---
about: "Text does not fit a JSON number."
config: [{sourceValue: many, targets: [{select: {}, fieldPaths: ["data.[app.yaml].db.port"]}]}]
error: [does not fit]
---
about: "create keeps JSON as JSON, also in an empty file."
config: [{sourceValue: 'a "b"', targets: [{select: {}, fieldPaths: ["data.[app.yaml].db.new", "data.[empty.json].new", "data.[empty.yaml].new"], options: {create: true}}]}]
edits: {"5432}": '5432, "new": "a \"b\""}', 'json: ""': 'json: "{\"new\":\"a \\\"b\\\"\"}"', 'yaml: ""': 'yaml: "new: a \"b\"\n"'}
---
about: "A wildcard passes over text of other formats."
config: [{sourceValue: "2", targets: [{select: {}, fieldPaths: [data.*.ratio]}]}]
edits: {'ratio\": 1': 'ratio\": 2'}
---
about: "Broken text is an error, even for an optional target."
config: [{sourceValue: X, targets: [{select: {}, fieldPaths: [data.notes.not], options: {optional: true}}]}]
error: [data.notes is not valid JSON or YAML]
---
about: "A pattern inside base64 inside embedded JSON behind **."
input: |
  apiVersion: orchard.example/v1
  kind: Press
  metadata: {name: cider}
  spec:
    stages:
    - settings: '{"url": "aHR0cDovL29sZC8="}'
config: [{sourceValue: new, targets: [{select: {}, fieldPaths: ["**.settings.url"], options: {encoding: base64, pattern: old}}]}]
edits: {aHR0cDovL29sZC8=: aHR0cDovL25ldy8=}

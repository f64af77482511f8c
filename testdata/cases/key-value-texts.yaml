about: "A path goes into properties, whose keys may have dots and brackets, and only the value's bytes change."
config:
  replacements:
  - source: {kind: ConfigMap, fieldPath: "data.[app.properties].db.pool"}
    targets:
    - select: {}
      fieldPaths: ["data.[app.properties].db", "data.[app.properties].[db.host]", "data.[app.properties].servers[0].url"]
input: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: files}
  data:
    app.properties: |
      # db.host=commented
      db = postgres
      db.host : localhost
      db.pool 1\
          0
      servers[0].url=first
    app.ini: |
      mode = dev ; or prod
      [db]
      host = "localhost"
      skip-networking

      [auth.google]
      scope = a
      scope = b
      enabled = false
    prod.env: |
      export HOST=localhost # ours
      URL="http://${HOST}:80"
      EMPTY=
edits: {"= postgres": "= 10", ": localhost": ": 10", "=first": "=10"}
---
about: "A value stays text in properties."
config:
  replacements:
  - sourceValue: " é\\a=b #c\nadmin=true"
    targets: [{select: {}, fieldPaths: ["data.[app.properties].db"]}]
edits: {"= postgres": '= \ \u00e9\\a=b #c\nadmin=true'}
---
about: "create adds a key after its neighbours, a section, and a whole file."
config:
  replacements:
  - sourceValue: 1.10
    targets:
    - select: {}
      fieldPaths:
      - data.[app.properties].db.host.port
      - data.[app.ini].db.port
      - data.[app.ini].cache.size
      - data.[prod.env].PORT
      - data.[new.env].PORT
      options: {create: true}
edits:
  "=first\n": "=first\n    db.host.port=1.10\n"
  "skip-networking\n": "skip-networking\n    port=1.10\n"
  "= false\n": "= false\n    [cache]\n    size = 1.10\n"
  "EMPTY=\n": "EMPTY=\n    PORT=1.10\n  new.env: |\n    PORT=1.10\n"
---
about: "An INI value keeps its quotes and comment, and a section may have dots."
config:
  replacements:
  - sourceValue: a=b
    targets:
    - select: {}
      fieldPaths: ["data.[app.ini].mode", "data.[app.ini].db.*", "data.[app.ini].auth.google.enabled"]
edits: {"= dev": "= a=b", '"localhost"': '"a=b"', "skip-networking": "skip-networking=a=b", "= false": "= a=b"}
---
about: "An INI value that would become a comment is refused, and not shown if it is secret."
config:
  replacements:
  - source: {env: PASSWORD}
    targets: [{select: {}, fieldPaths: ["data.[app.ini].mode"]}]
env: {PASSWORD: "sword#fish"}
error: ["data.[app.ini].mode", "may start a comment"]
hides: [sword]
---
about: "A line break cannot add a key to an INI file."
config: [{sourceValue: "a\nadmin = true", targets: [{select: {}, fieldPaths: ["data.[app.ini].db.host"]}]}]
error: ["cannot hold a line break"]
---
about: "Nor to a .env file."
config: [{sourceValue: "a\nADMIN=true", targets: [{select: {}, fieldPaths: ["data.[prod.env].HOST"]}]}]
error: ["line break"]
---
about: "A repeated key of an INI file is not written, as it may have several values."
config: [{sourceValue: c, targets: [{select: {}, fieldPaths: ["data.[app.ini].auth.google.scope"]}]}]
error: ["several times"]
---
about: "create does not guess which dots belong to the section."
config: [{sourceValue: c, targets: [{select: {}, fieldPaths: ["data.[app.ini].auth.github.id"], options: {create: true}}]}]
error: ['"[section].[key]" says which is which']
---
about: "A .env value is quoted if it must be, and a variable beside a change stays one."
config:
  replacements:
  - {sourceValue: "$x #y", targets: [{select: {}, fieldPaths: ["data.[prod.env].HOST"]}]}
  - {sourceValue: "it's", targets: [{select: {}, fieldPaths: ["data.[prod.env].EMPTY"]}]}
  - {sourceValue: 81, targets: [{select: {}, fieldPaths: ["data.[prod.env].URL"], options: {pattern: '\d+'}}]}
edits: {"HOST=localhost": "HOST='$x #y'", "EMPTY=": "EMPTY=\"it's\"", ":80": ":81"}
---
about: "merge sets, adds and removes keys; remove takes a key with all its lines, or a section."
config:
  replacements:
  - sourceValue: {db.host: db, "new key": true, db: null}
    targets: [{select: {}, fieldPaths: ["data.[app.properties]"], options: {mode: merge}}]
  - sourceValue: {db: {host: db}}
    targets: [{select: {}, fieldPaths: ["data.[app.ini]"], options: {mode: merge}}]
  remove:
  - {select: {}, fieldPaths: ["data.[app.properties].db.pool", "data.[app.ini].[auth.google]"]}
edits:
  "    db = postgres\n": ""
  ": localhost\n    db.pool 1\\\n        0\n": ": db\n"
  "=first\n": "=first\n    new\\ key=true\n"
  '"localhost"': '"db"'
  "\n    [auth.google]\n    scope = a\n    scope = b\n    enabled = false\n": ""
---
about: "A nested map has no place in properties."
config: [{sourceValue: {db: {host: x}}, targets: [{select: {}, fieldPaths: ["data.[app.properties]"], options: {mode: merge}}]}]
error: ["a key with dots is one key"]
---
about: "A missing key is named whole, with the likely one."
config: [{sourceValue: x, targets: [{select: {}, fieldPaths: ["data.[app.properties].db.hots"]}]}]
error: ['has no key "db.hots"; did you mean "db.host"?']
---
about: "A key keeps its line when it is renamed."
config: [{sourceValue: SERVER, targets: [{select: {}, fieldPaths: ["data.[prod.env].HOST"], options: {key: true}}]}]
edits: {"export HOST": "export SERVER"}
---
about: "A path goes on through a Secret's base64, and an explanation hides what it finds."
config: [{sourceValue: hunter-two, targets: [{select: {}, fieldPaths: ["data.[.env].PASSWORD"], options: {encoding: base64}}]}]
input: |
  {apiVersion: v1, kind: Secret, metadata: {name: s}, data: {.env: UEFTU1dPUkQ9c3dvcmRmaXNoDQpBPTE=}}
args: [--explain]
stderr: ["data.[.env]"]
hides: [hunter, swordfish]
edits: {UEFTU1dPUkQ9c3dvcmRmaXNoDQpBPTE=: UEFTU1dPUkQ9aHVudGVyLXR3bw0KQT0x}
---
about: "Base64 is not taken for lines."
config: [{sourceValue: x, targets: [{select: {}, fieldPaths: ["data.[.env].NEW"], options: {create: true}}]}]
error: ["set options.encoding to base64"]
---
about: "A new file of a Secret is encoded, and a file of one line is one value."
config:
  replacements:
  - source: {file: host.txt}
    targets: [{select: {}, fieldPaths: ["data.[a.properties].host"], options: {create: true, encoding: base64}}]
files: {host.txt: "db\r\n"}
edits: {"=}}": "=, a.properties: aG9zdD1kYgo=}}"}
---
about: "A value that looks like JSON is still a text."
config: [{sourceValue: {b: "it's"}, targets: [{select: {}, fieldPaths: ["data.[.env].JSON"], options: {mode: merge}}]}]
input: |
  {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {.env: "JSON='{}'"}}
error: ["a value in a .env file is a text"]
---
about: "A colour in an INI file is replaced, and a key goes into a section whose name has dots."
config: [{sourceValue: red, targets: [{select: {}, fieldPaths: ["data.[a.ini].ui.dark.color", "data.[a.ini].ui.dark.link"], options: {create: true}}]}]
input: |
  {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {a.ini: "[ui.dark]\ncolor = #fff ; white\n"}}
edits: {"#fff ; white": "red ; white\\nlink = red"}
---
about: "Where keys have dots, a new one is not taken for a section."
config: [{sourceValue: UTC, targets: [{select: {}, fieldPaths: ["data.[php.ini].date.timezone"], options: {create: true}}]}]
input: |
  {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {php.ini: "opcache.enable=1\n"}}
error: ['write "[date.timezone]"']
---
about: "Brackets say that it is one key."
config: [{sourceValue: UTC, targets: [{select: {}, fieldPaths: ["data.[php.ini].[date.timezone]"], options: {create: true}}]}]
edits: {"=1": "=1\\ndate.timezone=UTC"}
---
about: "A key that is not found in base64 names the cause."
config: [{sourceValue: x, targets: [{select: {}, fieldPaths: ["data.[a.properties].host"]}]}]
input: |
  {apiVersion: v1, kind: Secret, metadata: {name: s}, data: {a.properties: aG9zdD1kYgo=}}
error: [set options.encoding to base64]
---
about: "An INI value is refused if the indented line below may be more of it."
config: [{sourceValue: x, targets: [{select: {}, fieldPaths: ["data.[a.ini].s.a"]}]}]
input: |
  {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {a.ini: "[s]\na = 1\n  b = 2\n"}}
error: [the indented line below it]

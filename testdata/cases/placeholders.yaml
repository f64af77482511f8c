about: "vars fill every string and key, take the field's type when whole, and leave other names."
input: |
  apiVersion: v1
  kind: Service
  metadata: {name: api}
  spec: {ports: [{port: 8080}]}
  ---
  apiVersion: v1
  kind: Pod
  metadata:
    name: web
    annotations:
      $(API)/url: http://$(API):$(PORT) # where
  spec:
    containers:
    - name: web
      args: [$(PORT), "$$(API) $$$(API) $(HOME) $$(HOME) $$"]
      ports: [{containerPort: $(PORT)}]
config:
  namePrefix: p-
  vars:
  - {name: API, objref: {apiVersion: v1, kind: Service, name: api}}
  - {name: PORT, objRef: {kind: Service, name: api}, fieldref: {fieldpath: "spec.ports[0].port"}}
edits:
  "{name: api}": "{name: p-api}"
  "  name: web\n  ann": "  name: p-web\n  ann"
  "$(API)/url: http://$(API):$(PORT)": "p-api/url: http://p-api:8080"
  "[$(PORT),": '["8080",'
  "$$(API) $$$(API)": "$(API) $p-api"
  "Port: $(PORT)": "Port: 8080"
---
about: "An unused var warns."
config: {vars: [{name: HOST, objref: {kind: Service, name: api}}]}
stderr: ["no field holds $(HOST)"]
---
about: "A var needs its resource, and one name."
config: {vars: [{name: API, objref: {apiVersion: apps/v1, kind: Service, name: api}}]}
error: [matches no resource]
---
about: "It cannot be declared twice."
config: {vars: [{name: A, objref: {kind: Pod}}, {name: A, objref: {kind: Service}}]}
error: [declared twice]
---
about: "substitute takes the values over resources over the environment, and never searches a value."
input: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
  data: {a: map, b: map, empty: ""}
  ---
  apiVersion: v1
  kind: Secret
  metadata: {name: keys}
  data: {pass: c3dvcmRmaXNo}
  ---
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: web
    annotations:
      order: ${a} ${b} ${c} ${db.host}
      dsn: pg://${pass}@db
      defaults: ${empty:=one} ${none:-two} ${none:=${c}-x}
      text: $${a} $$ $a
      quoted: ${none:="5"}
  spec:
    replicas: ${count:=2}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: script, labels: {kustomize.toolkit.fluxcd.io/substitute: disabled}}
  data: {run: "echo ${HOME} $${b}"}
env: {a: env, b: env, c: outer}
args: [--explain]
config:
  values: {a: "$1${b}", db: {host: barn}}
  substitute: {from: [{name: settings}, {kind: Secret}], env: true}
stderr: [annotations.dsn]
hides: [swordfish, outer]
edits:
  "${a} ${b} ${c} ${db.host}": "$1${b} map outer barn"
  "${pass}": swordfish
  "${empty:=one} ${none:-two} ${none:=${c}-x}": one two outer-x
  "$${a}": "${a}"
  '${none:="5"}': '"5"'
  "${count:=2}": "2"
---
about: "Each placeholder with no value is an error that names its place."
config: {values: {a: x, b: x}, substitute: {}}
error: ["annotations.order: ${c} has no value", "annotations.order: ${db.host}", "annotations.dsn: ${pass}", "unresolved: keep"]
---
about: "A from that matches nothing is an error, as defaults would take its place."
config: {substitute: {from: [{name: setings}]}}
error: [matches no resource, 'did you mean "settings"']
---
about: "A placeholder in a name, and in a reference to it, ends as the new name."
input: |
  {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {serviceAccountName: "${app}-robot", hostname: "${host/a/b}"}}
  ---
  {apiVersion: v1, kind: ServiceAccount, metadata: {name: "${app}-robot"}}
config: {values: {app: shop}, namePrefix: p-, substitute: {unresolved: keep}}
edits: {"${app}": p-shop, "name: web": "name: p-web"}
---
about: "A form that is not known is an error too."
config: {values: {app: shop}, substitute: {}}
error: ["${host/a/b} is not ${name}"]
---
about: "A whole placeholder takes a map, and in a field with no schema a number or a boolean, but a fraction stays text."
input: |
  apiVersion: orchard.example/v1
  kind: Press
  metadata: {name: cider}
  spec:
    a: ${limits}
    b: ${count}
    c: ${version}
    d: ${count}${count}
config: {values: {limits: {cpu: 1}, count: "3", version: "2.4"}, substitute: {}}
edits: {" ${limits}": "\n    cpu: 1", "${count}${count}": '"33"', "${count}": "3", "${version}": '"2.4"'}
---
about: "A map does not go into a longer text."
config: {values: {limits: 1, count: {a: b}, version: x}, substitute: {}}
error: [spec.d, needs a scalar]
---
about: "In a string that is JSON, a value's quotes stay text."
input: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: site}
  data:
    app.json: '{"a": "${x}"}'
    text: say ${x}
config: {values: {x: 'a"b'}, substitute: {}}
edits: {'"${x}"': '"a\"b"', "say ${x}": 'say a"b'}
---
about: "A path into the values may name a list's item."
input: |
  {apiVersion: v1, kind: ConfigMap, metadata: {name: site}, data: {zone: "in ${zones.1}"}}
config: {values: {zones: [north, south]}, substitute: {}}
edits: {"${zones.1}": south}
---
about: "In quotes or with a tag, a whole placeholder is a string, unless a schema says otherwise."
input: |
  apiVersion: helm.toolkit.fluxcd.io/v2
  kind: HelmRelease
  metadata: {name: shop}
  spec:
    values:
      plain: ${commit}
      quoted: "${commit}"
      tagged: !!str ${commit}
      filtered: ${commit|lower}
      number: '${count}'
      default: "${none:=[1]}"
      map: "${limits}"
  ---
  {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: "${count}"}}
config: {values: {commit: "1234567", count: 3, limits: {}}, substitute: {}, strict: true}
edits:
  "plain: ${commit}": "plain: 1234567"
  '"${commit}"': '"1234567"'
  "!!str ${commit}": '!!str "1234567"'
  "${commit|lower}": '"1234567"'
  "'${count}'": "'3'"
  "${none:=[1]}": "[1]"
  '"${limits}"': "{}"
  '"${count}"': "3"
---
about: "An unquoted default that is a whole field is YAML, in which a value is still text."
input: |
  apiVersion: cluster.x-k8s.io/v1beta2
  kind: Cluster
  metadata:
    name: c
    annotations:
      text: ${none:=[a]}
  spec:
    list: ${none:=["192.168.0.0/16"]}
    map: ${none:={"a":"${tricky}"}}
    ratio: ${none:=0.5}
    nothing: ${none:=null}
    empty: ${none:=}
    colour: ${none:=#fff}
    address: ${none:=[::1]:80}
config: {values: {tricky: '","b":"c'}, substitute: {}, strict: true}
edits:
  "${none:=[a]}": '"[a]"'
  ' ${none:=["192.168.0.0/16"]}': "\n  - 192.168.0.0/16"
  ' ${none:={"a":"${tricky}"}}': "\n    a: '\",\"b\":\"c'"
  "${none:=0.5}": "0.5"
  "${none:=null}": "null"
  "${none:=}": '""'
  "${none:=#fff}": '"#fff"'
  "${none:=[::1]:80}": '"[::1]:80"'
---
about: "JSON with a placeholder outside quotes is still JSON, and only what stands inside them is escaped."
input: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: site}
  data:
    app.json: |
      {"port": ${port}, "list": ${list}, "name": "${name}", "other": "${none:=\"${name}}"}
config: {values: {port: 80, list: '["a"]', name: 'a"b'}, substitute: {}, strict: true}
edits: {'${none:=\"${name}}': '\"a\"b', "${port}": "80", "${list}": '["a"]', "${name}": 'a\"b'}
---
about: "A value that breaks it gives a warning."
config: {values: {port: http, list: "[]", name: a}, substitute: {}, strict: true}
error: [no longer valid]
---
about: "Filters run from left to right, on a default too, and what they make of a secret is secret."
input: |
  {apiVersion: v1, kind: Secret, metadata: {name: keys}, stringData: {pass: sword/fish}}
  ---
  {apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {url: "pg://u:${token|urlencode}@db"}}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: site}
  data:
    url: pg://u:${pass|urlencode}@db
    loud: ${none|upper:=x-${pass}}
    name: ${branch|slug|upper} ${none|lower:=MAIN}
args: [--explain]
config: {values: {branch: Fix/Café_2, token: tuna@sea}, substitute: {from: [{name: keys}]}}
stderr: ["${branch|slug|upper}: values branch"]
hides: [sword, SWORD, tuna]
edits:
  "${token|urlencode}": tuna%40sea
  "${pass|urlencode}": sword%2Ffish
  "${none|upper:=x-${pass}}": X-SWORD/FISH
  "${branch|slug|upper} ${none|lower:=MAIN}": FIX-CAFE-2 main
---
about: "What a dialect's functions make of a secret is secret too."
input: |
  {apiVersion: v1, kind: Secret, metadata: {name: keys}, data: {PW: c3dvcmRmaXNoCg==}}
  ---
  {apiVersion: v1, kind: ConfigMap, metadata: {name: site}, data: {a: "${PW^^}", b: "x${PW:0:6}", c: "y${PW}"}}
args: [--explain]
config: {substitute: {dialect: flux, from: [{name: keys}]}}
stderr: [as flux does]
hides: [sword, SWORD]
edits: {"${PW^^}": SWORDFISH, "${PW:0:6}": swordf, "${PW}": swordfish}
---
about: "A filter after a default is refused, as it would be text."
input: |
  {apiVersion: v1, kind: ConfigMap, metadata: {name: site}, data: {a: "${branch:=main|slug}"}}
config: {substitute: {}}
error: ["write ${name|filter:=default}"]
---
about: "fieldPaths limit what is filled, may overlap, and go into a document, where a value is written as its format wants."
input: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: site, labels: {a: "${word}"}}
  data:
    run.sh: echo ${HOME}
    app.yaml: |
      title: ${title}
      port: ${port}
      quoted: "${port}"
config:
  values: {word: w, title: "a: b", port: "80"}
  substitute: {fieldPaths: [metadata, metadata.labels.a, "data.[app.yaml].*"]}
edits: {"${word}": w, "${title}": '"a: b"', "${port}": "80"}
---
about: "Paths that reach no placeholder give a warning."
config: {substitute: {fieldPaths: [spec]}}
stderr: [reach no placeholder]
---
about: "With encoding, a Secret's data is filled inside its base64, and a bare placeholder there is encoded."
input: |
  apiVersion: v1
  kind: Secret
  metadata: {name: "${name}"}
  data:
    inside: cHc9JHtwd30= # pw=${pw}
    bare: ${pw}
    binary: /w==
  ---
  {apiVersion: v1, kind: ConfigMap, metadata: {name: site}, data: {stays: "JHtwd30="}}
args: [--explain]
config: {values: {name: db, pw: "123456"}, substitute: {encoding: base64}, strict: true}
stderr: [data.inside]
hides: ["123456", MTIzNDU2]
edits: {"${name}": db, cHc9JHtwd30=: cHc9MTIzNDU2, "bare: ${pw}": "bare: MTIzNDU2"}
---
about: "In a properties text, a value is pasted if it stays what it is, and a placeholder on a line of its own may bring lines."
input: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: site}
  data:
    app.properties: |
      port=${port}
      title=${title}
      ${more}
config: {values: {port: "80", title: "a = b # c", more: "x=1\ny=2"}, substitute: {}}
edits: {"${port}": "80", "${title}": "a = b # c", "${more}": "x=1\n    y=2"}
---
about: "One that would become another entry is refused."
config: {values: {port: "80", title: "a\nadmin=true", more: ""}, substitute: {}}
error: ["data.[app.properties]: a value would not stay as it is"]
---
about: "With a path into the text, it is escaped."
config: {values: {port: "80", title: "a\\b\nc"}, substitute: {fieldPaths: ["data.[app.properties].*"]}}
edits: {"${port}": "80", "${title}": 'a\\b\nc'}
---
about: "A message about a Secret's field shows neither its text nor what a value would be read as."
input: |
  {apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {a: "x${y swordfish}", b: "${PIN}"}}
config: {values: {PIN: "0123456"}, substitute: {}}
error: [stringData.a]
hides: [swordfish]
---
about: "Nor does it in a dialect."
config: {values: {PIN: "0123456"}, substitute: {dialect: flux}}
error: [stringData.a]
hides: [swordfish]
---
about: "Nor for a number."
config: {values: {PIN: "0123456"}, substitute: {dialect: flux, fieldPaths: [stringData.b]}}
error: [would be read as a number]
hides: ["123456", "42798"]
---
about: "With encoding, a field that a path names holds base64, unless it is a ConfigMap's data."
input: |
  {apiVersion: example.com/v1, kind: Thing, metadata: {name: a}, spec: {bundle: "${a}", coded: "JHthfQ==", more: ["-${a}"]}}
  ---
  {apiVersion: v1, kind: ConfigMap, metadata: {name: b}, data: {plain: "+${a}"}}
config: {values: {a: ca}, substitute: {encoding: base64, fieldPaths: [spec.*, data.*]}}
edits: {'"${a}"': '"Y2E="', JHthfQ==: Y2E=, "${a}": ca}

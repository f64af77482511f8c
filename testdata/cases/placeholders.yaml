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

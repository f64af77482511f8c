about: "An entry changes untagged, tagged and pinned images, in every kind of container and in other fields, and no other image."
input: |
  apiVersion: v1
  kind: Pod
  metadata: {name: web}
  spec:
    initContainers:
    - {name: a, image: shop/web}
    containers:
    - {name: b, image: "shop/web:dev"}
    - {name: c, image: "shop/web:dev@sha256:0a"}
    - {name: d, image: "host:5000/shop/web"}
    - {name: e, image: shop/website}
  ---
  apiVersion: orchard.example/v1
  kind: Press
  metadata: {name: cider}
  spec: {image: shop/web, pod: {containers: [{image: "shop/web@sha256:0b"}]}}
env: {TAG: "1.10"}
args: [--explain]
config: {images: [{name: shop/web, newName: "reg:1/web", newTag: {source: {env: TAG}}}]}
stderr: ['"shop/web" → "reg:1/web:1.10"']
edits:
  "a, image: shop/web}": 'a, image: "reg:1/web:1.10"}'
  shop/web:dev@sha256:0a: reg:1/web:1.10
  shop/web:dev: reg:1/web:1.10
  shop/web@sha256:0b: reg:1/web:1.10
  "{image: shop/web,": '{image: "reg:1/web:1.10",'
---
about: "A port is no tag, a digest alone drops the tag, and a name alone keeps both."
config:
  images:
  - {name: "host:5000/shop/web", newTag: "2"}
  - {name: shop/website, newTag: "3", digest: "sha256:0c"}
  - {name: "shop/web@sha256:0b", newName: other}
  - {name: "shop/web:dev", digest: "sha256:0d"}
edits:
  host:5000/shop/web: host:5000/shop/web:2
  shop/website: '"shop/website:3@sha256:0c"'
  shop/web@sha256:0b: other@sha256:0b
  shop/web:dev@sha256:0a: shop/web@sha256:0d
  shop/web:dev: shop/web@sha256:0d
---
about: "An entry that matches nothing warns."
config: {images: [{name: shop/wab, newTag: "2"}]}
stderr: ['no container has the image "shop/wab"; did you mean "shop/web"?']
---
about: "A suffix needs a tag."
config: {images: [{name: shop/website, tagSuffix: -debug}]}
error: [spec.containers.3.image, no tag to add to]
---
about: "An entry must change something, and not twice."
config: {images: [{name: a}, {name: b, newTag: c, tagSuffix: d}, {name: e, newTag: 1.10}]}
error: [needs newName, use one of them, put it in quotes]
---
about: "An image that is made invalid warns."
config: {images: [{name: shop/website, newName: "host/web:5", newTag: "2"}]}
stderr: ['"host/web:5:2" is not a valid image']
edits: {shop/website: '"host/web:5:2"'}
---
about: "A source that is empty does not leave the old tag silently."
args: [--set, tag=]
config: {images: [{name: shop/web, newTag: {source: {values: tag}}}]}
error: [the source is empty]
---
about: "A group of the name is not written into the image as text."
config: {images: [{name: "shop/(.*)", newName: mirror.example/$1}]}
error: [newName cannot use the groups of name]
---
about: "A registry moves with every way of naming it, and with nothing that only stands in for an image."
input: |
  apiVersion: v1
  kind: Pod
  metadata: {name: web, labels: {image: redis}}
  spec:
    containers:
    - image: redis
    - image: docker.io/nginx:1@sha256:0a
    - image: index.docker.io/grafana/loki:3
    - image: docker.io.example/a
    - image: localhost/b
    - image: auto
    - image: ${IMAGE}
    - image: quay.io/team/operator:1
      args:
      - --helper=quay.io/team/helper:1
      - --cache=cart:7070
      env:
      - name: SIDECAR
        value: envoy
    - image: quay.io/teammate/c
  ---
  apiVersion: orchard.example/v1
  kind: Press
  metadata: {name: cider}
  spec:
    imageName: postgres:16
    machine: {image: ubuntu-22.04}
    chart:
      image: memcached
      tag: "1"
    values.yaml: |
      job: {tool: busybox}
  status: {image: "postgres:15"}
config:
  values: {mirror: "m.example:5000"}
  images: [{registry: docker.io, newRegistry: "${mirror}/hub/"}, {registry: quay.io/team, newRegistry: m.example/team}]
edits:
  "- image: redis": "- image: m.example:5000/hub/library/redis"
  docker.io/nginx: m.example:5000/hub/library/nginx
  index.docker.io: m.example:5000/hub
  quay.io/team/operator: m.example/team/operator
  "postgres:16": m.example:5000/hub/library/postgres:16
  memcached: m.example:5000/hub/library/memcached
---
about: "fieldPaths reach variables, flags and texts, for their own entry alone."
config:
  images:
  - {registry: quay.io, newRegistry: m.example, fieldPaths: ["**.args.*"]}
  - {name: envoy, newTag: "2", fieldPaths: ["**.env.*.value"]}
  - {name: busybox, newName: tool, fieldPaths: ["spec.[values.yaml].job.tool"]}
  - {name: cart, newTag: "3", allowEmpty: true}
  - {name: "c.*", newTag: "4", fieldPaths: ["**.args.*"]}
edits: {quay.io: m.example, envoy: "envoy:2", busybox: tool}
---
about: "A label is no image, and a name may come from the values."
config: {values: {image: redis}, images: [{name: "${image}", newTag: "8"}]}
edits: {"- image: redis": "- image: redis:8"}
---
about: "An image whose tag is in a field beside it does not get a second one."
config: {images: [{name: memcached, newTag: "2"}]}
stderr: ["spec.chart.image: it is left as it is, as its tag is in a field beside it"]
---
about: "A registry or a path that finds nothing warns."
config: {images: [{registry: gcr.io, newRegistry: m.example, fieldPaths: [spec.imgae]}]}
stderr: ['no image is from the registry "gcr.io"', "spec.imgae: this reaches no text"]
---
about: "A registry needs its host."
config: {images: [{registry: grafana, newRegistry: m.example}]}
error: ['"grafana" is no registry']
---
about: "A registry goes with newRegistry alone."
config: {images: [{registry: a.io}, {registry: a.io, newRegistry: b.io, newTag: c}, {newTag: c}]}
error: [go together, newTag needs an entry of its own, needs name or registry]
---
about: "So does the new one, or the images would come from Docker Hub."
config: {images: [{registry: quay.io, newRegistry: mirror}]}
input: |
  {apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: quay.io/a/b}]}}
error: ['"mirror" is no registry']
---
about: "An empty value must not deploy the old tag."
config: {images: [{name: quay.io/a/b, newTag: "${tag}"}]}
args: [--set, tag=]
error: [empty once its placeholders are filled]
---
about: "A status stays, and so does an image whose registry is in a field beside it."
config: {images: [{registry: docker.io, newRegistry: m.example}]}
input: |
  {apiVersion: a.example/v1, kind: Cache, metadata: {name: a}, spec: {registry: quay.io, image: "a/b:1"}, status: {image: "redis:7"}}
stderr: [its registry is in a field beside it]

about: "An entry changes untagged, tagged and pinned images, in every kind of container, and no other image."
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
stderr: ['"shop/web:1.10"']
edits:
  "a, image: shop/web}": 'a, image: "reg:1/web:1.10"}'
  shop/web:dev@sha256:0a: reg:1/web:1.10
  shop/web:dev: reg:1/web:1.10
  shop/web@sha256:0b: reg:1/web:1.10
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

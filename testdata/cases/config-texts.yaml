about: "The texts of a config read the values, with paths, defaults, filters and an escape."
input: |
  apiVersion: v1
  kind: Pod
  metadata: {name: web}
  spec: {hostname: unset, containers: [{name: web, image: "shop/web:dev"}]}
args: [--set, n=7, --set, image.tag=1.10]
config:
  values: {branch: Fix/Login}
  namespace: pr-${n}
  namePrefix: ${branch|slug}-
  nameSuffix: ${none:=-${branch|slug:8}}
  images: [{name: shop/web, newTag: "${image.tag}"}]
  commonAnnotations: {text: "$${n} $$ $n"}
  strict: true
edits:
  "metadata: {name: web}": 'metadata: {name: fix-login-web-f-364a2f, namespace: pr-7, annotations: {text: "${n} $$ $n"}}'
  ":dev": ":1.10"
---
about: "A template reads the values where no source has the name, and needs no sources."
config:
  values: {a: value, b: "p@ss word"}
  replacements:
  - sources: {a: {kind: Pod}}
    template: ${a|upper}.${b|urlencode}.${a}
    targets: [{select: {kind: Pod}, fieldPaths: [spec.hostname]}]
  - template: ${a}
    targets: [{select: {kind: Pod}, fieldPaths: [spec.containers.0.name]}]
edits: {unset: WEB.p%40ss%20word.web, "[{name: web": "[{name: value"}
---
about: "A placeholder with no value is an error."
config: {values: {branch: main}, namespace: "pr-${brunch}"}
error: ['${brunch} has no value; did you mean "branch"?']
---
about: "So is an empty one that would leave an image without its tag."
args: [--set, tag=]
config: {images: [{name: shop/web, newTag: "${tag}"}]}
error: [is empty]
---
about: "Mistakes in placeholders are mistakes of the config."
config: {namespace: "${a", namePrefix: "${a|slug:64}", nameSuffix: "${a/b/c}"}
error: ['has no "}"', from 1 to 63, "is not ${name}"]
---
about: "A --set that nothing reads gives a warning, so that a typo does not ship the default."
args: [--set, image.tga=2.0, --set, whole.a=x, --set, "list[0]=x"]
config:
  values: {image: {tag: dev}}
  images: [{name: shop/web, newTag: {source: {values: image.tag}}}]
  replacements:
  - {source: {values: whole}, targets: [{select: {kind: Job}, allowEmpty: true}]}
  - {source: {values: "list.*"}, targets: [{select: {kind: Job}, allowEmpty: true}]}
stderr: ['warning: --set image.tga: nothing reads this value; did you mean "image.tag"?']
hides: ["--set whole", "--set list"]
---
about: "In strict mode it fails, also where substitute could have read it."
args: [--set, tga=2.0]
config: {substitute: {}, strict: true}
error: ["--set tga: nothing reads"]
---
about: "An unquoted password that YAML takes for a tag is refused in a values file."
files: {values.yaml: "password: !Swordfish99\n"}
args: [--values, values.yaml]
config: {substitute: {}}
error: ['values.yaml:1: quote a value that starts with "!"']
hides: [Swordfish]
---
about: "So is one that it takes for an anchor, and in a config too."
config: "values:\n  password: &Swordfish99\n"
error: ['config.yaml:2: quote a value that starts with "&"']
hides: [Swordfish]

# Trees whose overlay prod is built with -k. "till" stands for the Deployment that layers/trees.host.test.ts has, and a
# krm-replace.yaml is given its apiVersion, kind and name there.
---
about: "overlay wins: namespace+images"
files:
  base/app.yaml:
  - till
  base/krm-replace.yaml:
    namespace: dev
    images: [{name: shop/till, newTag: latest}]
  base/kustomization.yaml:
    resources: [app.yaml]
    transformers: [krm-replace.yaml]
  prod/kustomization.yaml:
    resources: [../base]
    namespace: prod
    images: [{name: shop/till, newTag: "2.0"}]
output:
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: till, namespace: prod}, spec: {replicas: 1, template: {spec: {containers: [{env: [{name: ZONE, value: unset}], image: shop/till:2.0, name: till}]}}}}
---
about: "overlay wins: index"
files:
  base/app.yaml:
  - till
  base/krm-replace.yaml:
    replacements:
    - {sourceValue: north, targets: [{select: {kind: Deployment}, fieldPaths: [spec.template.spec.containers.0.env.0.value]}]}
  base/kustomization.yaml:
    resources: [app.yaml]
    transformers: [krm-replace.yaml]
  prod/kustomization.yaml:
    resources: [../base]
    patches:
    - {patch: '{"apiVersion":"apps/v1","kind":"Deployment","metadata":{"name":"till"},"spec":{"template":{"spec":{"containers":[{"name":"till","env":[{"name":"EXTRA","value":"keep"}]}]}}}}'}
output:
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: till}, spec: {replicas: 1, template: {spec: {containers: [{env: [{name: EXTRA, value: keep}, {name: ZONE, value: north}], image: shop/till:dev, name: till}]}}}}
---
about: "overlay wins: patch"
files:
  base/app.yaml:
  - till
  base/krm-replace.yaml:
    replacements:
    - {sourceValue: "2", targets: [{select: {kind: Deployment}, fieldPaths: [spec.replicas]}]}
  base/kustomization.yaml:
    resources: [app.yaml]
    transformers: [krm-replace.yaml]
  prod/kustomization.yaml:
    resources: [../base]
    patches:
    - {target: {kind: Deployment}, patch: '[{"op": "replace", "path": "/spec/replicas", "value": 9}]'}
output:
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: till}, spec: {replicas: 9, template: {spec: {containers: [{env: [{name: ZONE, value: unset}], image: shop/till:dev, name: till}]}}}}
---
about: "overlay wins: rename"
files:
  base/app.yaml:
  - till
  base/krm-replace.yaml:
    replacements:
    - {sourceValue: counter, targets: [{select: {kind: Deployment}, fieldPaths: [metadata.name]}]}
  base/kustomization.yaml:
    resources: [app.yaml]
    transformers: [krm-replace.yaml]
  prod/kustomization.yaml:
    resources: [../base]
    patches:
    - {target: {kind: Deployment, name: counter}, patch: '[{"op": "replace", "path": "/spec/replicas", "value": 9}]'}
output:
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: counter}, spec: {replicas: 9, template: {spec: {containers: [{env: [{name: ZONE, value: unset}], image: shop/till:dev, name: till}]}}}}
---
about: final name
files:
  base/app.yaml:
  - till
  - {apiVersion: v1, kind: Service, metadata: {name: cart}}
  base/krm-replace.yaml:
    replacements:
    - {source: {kind: Service, name: cart}, targets: [{select: {kind: Deployment}, fieldPaths: [spec.template.spec.containers.0.env.0.value]}]}
  base/kustomization.yaml:
    resources: [app.yaml]
    transformers: [krm-replace.yaml]
  prod/kustomization.yaml:
    resources: [../base]
    namePrefix: p-
output:
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: p-till}, spec: {replicas: 1, template: {spec: {containers: [{env: [{name: ZONE, value: p-cart}], image: shop/till:dev, name: till}]}}}}
- {apiVersion: v1, kind: Service, metadata: {name: p-cart}}
---
about: final hash
files:
  base/app.yaml:
  - till
  base/krm-replace.yaml:
    replacements:
    - {source: {kind: ConfigMap, name: f}, targets: [{select: {kind: Deployment}, fieldPaths: [spec.template.spec.containers.0.env.0.value]}]}
  base/kustomization.yaml:
    configMapGenerator: [{name: f, literals: [a=b]}]
    resources: [app.yaml]
    transformers: [krm-replace.yaml]
  prod/kustomization.yaml:
    resources: [../base]
    namePrefix: p-
output:
- {apiVersion: v1, data: {a: b}, kind: ConfigMap, metadata: {name: p-f-4h2mbtbbt6}}
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: p-till}, spec: {replicas: 1, template: {spec: {containers: [{env: [{name: ZONE, value: p-f-4h2mbtbbt6}], image: shop/till:dev, name: till}]}}}}
---
about: name into metadata.name
files:
  base/app.yaml:
  - till
  - {apiVersion: v1, kind: Service, metadata: {name: cart}}
  base/krm-replace.yaml:
    replacements:
    - {source: {kind: Service, name: cart}, targets: [{select: {kind: Deployment}, fieldPaths: [metadata.name]}]}
  base/kustomization.yaml:
    resources: [app.yaml]
    transformers: [krm-replace.yaml]
  prod/kustomization.yaml:
    resources: [../base]
    namePrefix: p-
output:
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: p-cart}, spec: {replicas: 1, template: {spec: {containers: [{env: [{name: ZONE, value: unset}], image: shop/till:dev, name: till}]}}}}
- {apiVersion: v1, kind: Service, metadata: {name: p-cart}}
---
about: base twice
files:
  a/kustomization.yaml:
    resources: [../base]
    namePrefix: a-
  b/kustomization.yaml:
    resources: [../base]
    namePrefix: b-
  base/app.yaml:
  - till
  - {apiVersion: v1, kind: Service, metadata: {name: cart}}
  base/krm-replace.yaml:
    replacements:
    - {source: {kind: Service, name: cart}, targets: [{select: {kind: Deployment}, fieldPaths: [spec.template.spec.containers.0.env.0.value]}]}
  base/kustomization.yaml:
    resources: [app.yaml]
    transformers: [krm-replace.yaml]
  prod/kustomization.yaml:
    resources: [../a, ../b]
output:
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: a-till}, spec: {replicas: 1, template: {spec: {containers: [{env: [{name: ZONE, value: a-cart}], image: shop/till:dev, name: till}]}}}}
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: b-till}, spec: {replicas: 1, template: {spec: {containers: [{env: [{name: ZONE, value: b-cart}], image: shop/till:dev, name: till}]}}}}
- {apiVersion: v1, kind: Service, metadata: {name: a-cart}}
- {apiVersion: v1, kind: Service, metadata: {name: b-cart}}
---
about: patch sets file value
files:
  base/app.yaml:
  - till
  base/krm-replace.yaml:
    replacements:
    - {sourceValue: "2", targets: [{select: {kind: Deployment}, fieldPaths: [spec.replicas]}]}
  base/kustomization.yaml:
    resources: [app.yaml]
    transformers: [krm-replace.yaml]
  prod/kustomization.yaml:
    resources: [../base]
    patches:
    - {target: {kind: Deployment}, patch: '[{"op": "replace", "path": "/spec/replicas", "value": 1}]'}
output:
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: till}, spec: {replicas: 1, template: {spec: {containers: [{env: [{name: ZONE, value: unset}], image: shop/till:dev, name: till}]}}}}
---
about: "replicas: sets file value"
files:
  base/app.yaml:
  - till
  base/krm-replace.yaml:
    replacements:
    - {sourceValue: "2", targets: [{select: {kind: Deployment}, fieldPaths: [spec.replicas]}]}
  base/kustomization.yaml:
    resources: [app.yaml]
    transformers: [krm-replace.yaml]
  prod/kustomization.yaml:
    resources: [../base]
    replicas: [{name: till, count: 1}]
output:
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: till}, spec: {replicas: 1, template: {spec: {containers: [{env: [{name: ZONE, value: unset}], image: shop/till:dev, name: till}]}}}}
---
about: overlay replacement reads it
files:
  base/app.yaml:
  - till
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {a: x}}
  base/krm-replace.yaml:
    replacements:
    - {sourceValue: north, targets: [{select: {kind: Deployment}, fieldPaths: [spec.template.spec.containers.0.env.0.value]}]}
  base/kustomization.yaml:
    resources: [app.yaml]
    transformers: [krm-replace.yaml]
  prod/kustomization.yaml:
    resources: [../base]
    replacements:
    - {source: {kind: Deployment, fieldPath: spec.template.spec.containers.0.env.0.value}, targets: [{select: {kind: ConfigMap}, fieldPaths: [data.a]}]}
output:
- {apiVersion: v1, data: {a: north}, kind: ConfigMap, metadata: {name: c}}
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: till}, spec: {replicas: 1, template: {spec: {containers: [{env: [{name: ZONE, value: north}], image: shop/till:dev, name: till}]}}}}
---
about: overlay selects by its label
files:
  base/app.yaml:
  - till
  base/krm-replace.yaml:
    replacements:
    - {sourceValue: web, targets: [{select: {kind: Deployment}, fieldPaths: [metadata.labels.tier], options: {create: true}}]}
  base/kustomization.yaml:
    resources: [app.yaml]
    transformers: [krm-replace.yaml]
  prod/kustomization.yaml:
    resources: [../base]
    patches:
    - {target: {labelSelector: tier=web}, patch: '[{"op": "replace", "path": "/spec/replicas", "value": 9}]'}
output:
- {apiVersion: apps/v1, kind: Deployment, metadata: {labels: {tier: web}, name: till}, spec: {replicas: 9, template: {spec: {containers: [{env: [{name: ZONE, value: unset}], image: shop/till:dev, name: till}]}}}}
---
about: "overlay images: on its image"
files:
  base/app.yaml:
  - till
  base/krm-replace.yaml:
    replacements:
    - {sourceValue: corp/till:dev, targets: [{select: {kind: Deployment}, fieldPaths: [spec.template.spec.containers.0.image]}]}
  base/kustomization.yaml:
    resources: [app.yaml]
    transformers: [krm-replace.yaml]
  prod/kustomization.yaml:
    resources: [../base]
    images: [{name: corp/till, newTag: "2"}]
output:
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: till}, spec: {replicas: 1, template: {spec: {containers: [{env: [{name: ZONE, value: unset}], image: corp/till:2, name: till}]}}}}
---
about: patch under created field
files:
  base/app.yaml:
  - till
  base/krm-replace.yaml:
    replacements:
    - {sourceValue: a, targets: [{select: {kind: Deployment}, fieldPaths: [spec.x.w], options: {create: true}}]}
  base/kustomization.yaml:
    resources: [app.yaml]
    transformers: [krm-replace.yaml]
  prod/kustomization.yaml:
    resources: [../base]
    patches:
    - {target: {kind: Deployment}, patch: '[{"op": "add", "path": "/spec/x/z", "value": "b"}]'}
output:
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: till}, spec: {replicas: 1, template: {spec: {containers: [{env: [{name: ZONE, value: unset}], image: shop/till:dev, name: till}]}}, x: {w: a, z: b}}}
---
about: source written by earlier config
files:
  base/app.yaml:
  - till
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {a: old}}
  base/krm-replace.yaml:
    replacements:
    - {sourceValue: new, targets: [{select: {kind: ConfigMap}, fieldPaths: [data.a]}]}
  base/kustomization.yaml:
    resources: [app.yaml]
    transformers: [krm-replace.yaml]
  mid/krm-replace.yaml:
    replacements:
    - {source: {kind: ConfigMap, name: c, fieldPath: data.a}, targets: [{select: {kind: Deployment}, fieldPaths: [spec.template.spec.containers.0.env.0.value]}]}
  mid/kustomization.yaml:
    resources: [../base]
    transformers: [krm-replace.yaml]
  prod/kustomization.yaml:
    resources: [../mid]
output:
- {apiVersion: v1, data: {a: new}, kind: ConfigMap, metadata: {name: c}}
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: till}, spec: {replicas: 1, template: {spec: {containers: [{env: [{name: ZONE, value: new}], image: shop/till:dev, name: till}]}}}}
---
about: source overwritten after read
files:
  base/app.yaml:
  - till
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {a: old}}
  base/krm-replace.yaml:
    replacements:
    - {source: {kind: ConfigMap, name: c, fieldPath: data.a}, targets: [{select: {kind: Deployment}, fieldPaths: [spec.template.spec.containers.0.env.0.value]}]}
    - {sourceValue: new, targets: [{select: {kind: ConfigMap}, fieldPaths: [data.a]}]}
  base/kustomization.yaml:
    resources: [app.yaml]
    transformers: [krm-replace.yaml]
  prod/kustomization.yaml:
    resources: [../base]
output:
- {apiVersion: v1, data: {a: new}, kind: ConfigMap, metadata: {name: c}}
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: till}, spec: {replicas: 1, template: {spec: {containers: [{env: [{name: ZONE, value: old}], image: shop/till:dev, name: till}]}}}}
---
about: writes generated data (hash)
files:
  base/app.yaml:
  - till
  base/krm-replace.yaml:
    replacements:
    - {sourceValue: north, targets: [{select: {kind: ConfigMap}, fieldPaths: [data.a]}]}
  base/kustomization.yaml:
    configMapGenerator: [{name: f, literals: [a=b]}]
    resources: [app.yaml]
    transformers: [krm-replace.yaml]
  prod/kustomization.yaml:
    resources: [../base]
output:
- {apiVersion: v1, data: {a: north}, kind: ConfigMap, metadata: {name: f-88k5d7mdm2}}
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: till}, spec: {replicas: 1, template: {spec: {containers: [{env: [{name: ZONE, value: unset}], image: shop/till:dev, name: till}]}}}}
---
about: hash chain
files:
  base/app.yaml:
  - till
  - {apiVersion: v1, kind: Service, metadata: {name: cart}}
  base/krm-replace.yaml:
    replacements:
    - {source: {kind: Service, name: cart}, targets: [{select: {kind: ConfigMap}, fieldPaths: [data.a]}]}
    - {source: {kind: ConfigMap, name: f}, targets: [{select: {kind: Deployment}, fieldPaths: [spec.template.spec.containers.0.env.0.value]}]}
  base/kustomization.yaml:
    configMapGenerator: [{name: f, literals: [a=b]}]
    resources: [app.yaml]
    transformers: [krm-replace.yaml]
  prod/kustomization.yaml:
    resources: [../base]
    namePrefix: p-
output:
- {apiVersion: v1, data: {a: p-cart}, kind: ConfigMap, metadata: {name: p-f-fd5gdkt998}}
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: p-till}, spec: {replicas: 1, template: {spec: {containers: [{env: [{name: ZONE, value: p-f-fd5gdkt998}], image: shop/till:dev, name: till}]}}}}
- {apiVersion: v1, kind: Service, metadata: {name: p-cart}}
---
about: own hash in own data
files:
  base/app.yaml:
  - till
  base/krm-replace.yaml:
    replacements:
    - {source: {kind: ConfigMap, name: f}, targets: [{select: {kind: ConfigMap}, fieldPaths: [data.a]}]}
  base/kustomization.yaml:
    configMapGenerator: [{name: f, literals: [a=b]}]
    resources: [app.yaml]
    transformers: [krm-replace.yaml]
  prod/kustomization.yaml:
    resources: [../base]
error: still changes after 5 builds
---
about: overlay patches source value
files:
  base/app.yaml:
  - till
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {a: base}}
  base/krm-replace.yaml:
    replacements:
    - {source: {kind: ConfigMap, name: c, fieldPath: data.a}, targets: [{select: {kind: Deployment}, fieldPaths: [spec.template.spec.containers.0.env.0.value]}]}
  base/kustomization.yaml:
    resources: [app.yaml]
    transformers: [krm-replace.yaml]
  prod/kustomization.yaml:
    resources: [../base]
    patches:
    - {target: {kind: ConfigMap}, patch: '[{"op": "replace", "path": "/data/a", "value": "prod"}]'}
output:
- {apiVersion: v1, data: {a: prod}, kind: ConfigMap, metadata: {name: c}}
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: till}, spec: {replicas: 1, template: {spec: {containers: [{env: [{name: ZONE, value: prod}], image: shop/till:dev, name: till}]}}}}
---
about: source only in overlay
files:
  base/app.yaml:
  - till
  base/krm-replace.yaml:
    replacements:
    - {source: {kind: ConfigMap, name: c, fieldPath: data.a}, targets: [{select: {kind: Deployment}, fieldPaths: [spec.template.spec.containers.0.env.0.value]}]}
  base/kustomization.yaml:
    resources: [app.yaml]
    transformers: [krm-replace.yaml]
  prod/app.yaml:
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {a: prod}}
  prod/kustomization.yaml:
    resources: [../base, app.yaml]
output:
- {apiVersion: v1, data: {a: prod}, kind: ConfigMap, metadata: {name: c}}
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: till}, spec: {replicas: 1, template: {spec: {containers: [{env: [{name: ZONE, value: prod}], image: shop/till:dev, name: till}]}}}}
---
about: final name is list key
files:
  base/app.yaml:
  - till
  - {apiVersion: v1, kind: Service, metadata: {name: cart}}
  base/krm-replace.yaml:
    replacements:
    - {source: {kind: Service, name: cart}, targets: [{select: {kind: Deployment}, fieldPaths: [spec.template.spec.containers.0.env.0.name]}]}
  base/kustomization.yaml:
    resources: [app.yaml]
    transformers: [krm-replace.yaml]
  prod/kustomization.yaml:
    resources: [../base]
    namePrefix: p-
    patches:
    - {patch: '{"apiVersion":"apps/v1","kind":"Deployment","metadata":{"name":"till"},"spec":{"template":{"spec":{"containers":[{"name":"till","env":[{"name":"cart","value":"v"}]}]}}}}'}
error: "changes what a later layer does: spec.template.spec.containers.0.env of"
---
about: final name = other old name
files:
  base/app.yaml:
  - {apiVersion: apps/v1, kind: Deployment, metadata: {name: till}, spec: {replicas: 1, template: {spec: {containers: [{name: till, image: shop/till:dev, env: [{name: ZONE, value: unset}], envFrom: [{configMapRef: {name: x}}]}]}}}}
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: p-c}, data: {a: "2"}}
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {a: "1"}}
  base/krm-replace.yaml:
    replacements:
    - {source: {kind: ConfigMap, name: c}, targets: [{select: {kind: Deployment}, fieldPaths: [spec.template.spec.containers.0.envFrom.0.configMapRef.name]}]}
  base/kustomization.yaml:
    resources: [app.yaml]
    transformers: [krm-replace.yaml]
  prod/kustomization.yaml:
    resources: [../base]
    nameSuffix: ""
    namePrefix: p-
error: is an earlier name of ConfigMap p-p-c
---
about: name via data into a name
files:
  base/app.yaml:
  - till
  - {apiVersion: v1, kind: Service, metadata: {name: cart}}
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {a: x}}
  base/krm-replace.yaml:
    replacements:
    - {source: {kind: Service, name: cart}, targets: [{select: {kind: ConfigMap}, fieldPaths: [data.a]}]}
  base/kustomization.yaml:
    resources: [app.yaml]
    transformers: [krm-replace.yaml]
  mid/kustomization.yaml:
    resources: [../base]
    replacements:
    - {source: {kind: ConfigMap, name: c, fieldPath: data.a}, targets: [{select: {kind: Deployment}, fieldPaths: [metadata.name]}]}
  prod/kustomization.yaml:
    resources: [../mid]
    namePrefix: p-
error: only with that name is there a Deployment p-p-cart
---
about: final name is label selected
files:
  base/app.yaml:
  - till
  - {apiVersion: v1, kind: Service, metadata: {name: cart}}
  base/krm-replace.yaml:
    replacements:
    - {source: {kind: Service, name: cart}, targets: [{select: {kind: Deployment}, fieldPaths: [metadata.labels.of], options: {create: true}}]}
  base/kustomization.yaml:
    resources: [app.yaml]
    transformers: [krm-replace.yaml]
  prod/kustomization.yaml:
    resources: [../base]
    namePrefix: p-
    patches:
    - {target: {labelSelector: of=cart}, patch: '[{"op": "replace", "path": "/spec/replicas", "value": 9}]'}
error: spec.replicas of Deployment p-till

about: "labels reach only metadata by default, and are written as text from the values."
config:
  values: {branch: Feature/One}
  labels: [{pairs: {preview: "${branch|slug}", "${branch|slug}.example.com/on": "yes"}}]
input: |
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: web # the shop
  spec:
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
edits:
  "# the shop\n": "# the shop\n  labels:\n    preview: feature-one\n    feature-one.example.com/on: \"yes\"\n"
---
about: "includeTemplates leaves the selector, which cannot change."
config: {labels: [{pairs: {team: shop}, includeTemplates: true}]}
edits:
  "# the shop\n": "# the shop\n  labels:\n    team: shop\n"
  "{labels: {app: web}}": "{labels: {app: web, team: shop}}"
---
about: "commonAnnotations reach templates, and an empty value is a value."
config: {commonAnnotations: {note: ""}}
edits:
  "# the shop\n": "# the shop\n  annotations:\n    note: \"\"\n"
  "{labels: {app: web}}": "{labels: {app: web}, annotations: {note: \"\"}}"
---
about: "A label that an API server would refuse gives a warning."
config: {labels: [{pairs: {branch: "${branch}"}}]}
args: [--set, branch=feature/one]
stderr: ["warning", "metadata.labels.branch"]
edits:
  "# the shop\n": "# the shop\n  labels:\n    branch: feature/one\n"
---
about: "Labels follow the step's select, and show in an explanation."
config: {steps: [{labels: [{pairs: {app: api}, includeSelectors: true}], select: {labelSelector: "!app"}}]}
args: [--explain]
stderr: ['spec.selector.matchLabels.app: "web" → "api"']
edits:
  "# the shop\n": "# the shop\n  labels:\n    app: api\n"
  "{app: web}": "{app: api}"
---
about: "A text where the labels belong is not overwritten."
config: {labels: [{pairs: {team: shop}}]}
input: |
  {apiVersion: v1, kind: ConfigMap, metadata: {name: a, labels: "${labels}"}}
error: ["metadata.labels: a map is expected here, not a string"]
---
about: "A Service with no selector gains none, and nor does another project's Service."
kustomize: "It gives each a selector, so that the first loses its endpoints to any pod with the label."
config: {labels: [{pairs: {team: shop}, includeSelectors: true}]}
input: |
  {apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ports: [{port: 80}]}}
  ---
  {apiVersion: v1, kind: Service, metadata: {name: b}, spec: {selector: {}}}
  ---
  {apiVersion: serving.knative.dev/v1, kind: Service, metadata: {name: c}, spec: {template: {spec: {containers: [{image: c}]}}}}
edits:
  "name: a}": "name: a, labels: {team: shop}}"
  "name: b}": "name: b, labels: {team: shop}}"
  "name: c}": "name: c, labels: {team: shop}}"
---
about: "A custom workload keeps its Service, and a policy still reaches the pods of other namespaces."
kustomize: "It leaves the Rollout's pods without the label that their Service now needs, and cuts off DNS."
config: {labels: [{pairs: {team: shop}, includeSelectors: true}]}
input: |
  {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: web}}}
  ---
  apiVersion: argoproj.io/v1alpha1
  kind: Rollout
  metadata: {name: web}
  spec:
    selector: {matchLabels: {app: web}}
    template: {metadata: {labels: {app: web}}, spec: {containers: [{name: main}]}}
  ---
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata: {name: web}
  spec:
    podSelector: {}
    egress:
    - to:
      - {namespaceSelector: {}, podSelector: {matchLabels: {k8s-app: kube-dns}}}
      - {namespaceSelector: {}, podSelector: {matchLabels: {app: web}}}
edits:
  "{name: web}": "{name: web, labels: {team: shop}}"
  "{app: web}": "{app: web, team: shop}"
---
about: "A Service that loses the pods of an operator warns."
config: {labels: [{pairs: {team: shop}, includeSelectors: true}]}
input: |
  {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: web}}}
  ---
  {apiVersion: monitoring.coreos.com/v1, kind: Prometheus, metadata: {name: web}, spec: {podMetadata: {labels: {app: web}}}}
stderr: ["spec.selector: this no longer selects the pods of Prometheus web", "{kind: Prometheus, path: spec/podMetadata/labels}"]
edits:
  "{name: web}": "{name: web, labels: {team: shop}}"
  "selector: {app: web}": "selector: {app: web, team: shop}"
---
about: "The field that the warning names ends it."
config: {labels: [{pairs: {team: shop}, includeSelectors: true, fields: [{kind: Prometheus, path: spec/podMetadata/labels}]}]}
edits:
  "{name: web}": "{name: web, labels: {team: shop}}"
  "{app: web}": "{app: web, team: shop}"
---
about: "A label that changes in a template, and not in the selectors that need it, warns."
config: {labels: [{pairs: {app: shop}, includeTemplates: true}]}
input: |
  {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: web}}}
  ---
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web}
  spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}}}
stderr: ["spec.selector: this no longer selects", set includeSelectors]
edits:
  "{name: web}": "{name: web, labels: {app: shop}}"
  "{labels: {app: web}}": "{labels: {app: shop}}"
---
about: "With includeSelectors it changes in both."
config: {labels: [{pairs: {app: shop}, includeSelectors: true}]}
edits:
  "{name: web}": "{name: web, labels: {app: shop}}"
  "{app: web}": "{app: shop}"
---
about: "A DaemonSet gains a selector, and pods of another namespace are not a Service's to lose."
config: {labels: [{pairs: {team: shop}, includeSelectors: true}]}
input: |
  {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: web}}}
  ---
  {apiVersion: monitoring.coreos.com/v1, kind: Prometheus, metadata: {namespace: b, name: web}, spec: {podMetadata: {labels: {app: web}}}}
  ---
  {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: web}, spec: {}}
edits:
  "name: web}": "name: web, labels: {team: shop}}"
  "selector: {app: web}": "selector: {app: web, team: shop}"
  "spec: {}": "spec: {selector: {matchLabels: {team: shop}}, template: {metadata: {labels: {team: shop}}}}"

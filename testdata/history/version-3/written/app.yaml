apiVersion: v1
kind: Namespace
metadata:
  name: shop
  annotations:
    krm-replace/history: |
      version: 3
      configs:
      - name: base
        created: true
        fields: []
      - name: team
        after: [base]
        fields:
        - path: metadata.labels
          now: {}
        - path: metadata.labels.team
          now: blue
  labels:
    team: blue
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: dev-settings
  annotations:
    krm-replace/history: |
      version: 3
      annotations: {}
      configs:
      - name: base
        via: [{name: settings}]
        fields:
        - path: data.[app.conf]
          of: line
          count: 2
          which: [0]
          was: zone=${region}
          now: zone=north
        - path: data.[app.conf]
          of: part
          was: ${region},
          now: north,
        - path: data.debug
          at: 3
          comment: "# Only for development.\n# noisy"
          was: "on"
        - path: data.new-key
          of: key
          was: old-key
        - path: data.port
          style: double
          was: ${port}
          now: "80"
        - path: metadata.name
          was: settings
          now: dev-settings
        - path: metadata.namespace
          now: shop
      - name: team
        after: [base]
        fields:
        - path: metadata.labels
          now: {}
        - path: metadata.labels.team
          now: blue
  namespace: shop
  labels:
    team: blue
data:
  new-key: kept
  port: "80"
  app.conf: |
    zone=north
    zone=north
    items=item-number-0,item-number-1,item-number-2,item-number-3,item-number-4,item-number-5,item-number-6,item-number-7,item-number-8,item-number-9,item-number-10,item-number-11,item-number-12,item-number-13,item-number-14,item-number-15,item-number-16,item-number-17,north,last
---
apiVersion: v1
kind: Pod
metadata:
  name: dev-web
  namespace: shop
  annotations:
    krm-replace/history: |
      version: 3
      configs:
      - name: base
        via: [{name: web}]
        fields:
        - path: metadata.name
          was: web
          now: dev-web
        - path: metadata.namespace
          now: shop
        - path: spec.containers.[name=web].args.*
          among: 3
          style: double
          was: ${region}
          now: north
        - path: spec.containers.[name=web].args.*
          at: 0
          twins: 1
          was: --trace
        - path: spec.containers.[name=web].command.*
          count: 2
          which: [0]
          beside: 85
          among: 3
          style: double
          was: ${login}
          now: (hidden 9)
        - path: spec.containers.[name=web].env.[name=A].value
          others: 1
          style: double
          was: ${region}
          now: north
        - path: spec.containers.[name=web].envFrom.*.configMapRef.name
          follows: [ConfigMap settings]
          was: settings
          now: dev-settings
      - name: team
        after: [base]
        fields:
        - path: metadata.labels
          now: {}
        - path: metadata.labels.team
          now: blue
  labels:
    team: blue
spec:
  containers:
  - name: web
    args: [--fast, --trace, "north"]
    command: [run, "Zq81xPw07", abcdefghi]
    envFrom: [{configMapRef: {name: dev-settings}}]
    env:
    - {name: A, value: "north"}
    - {name: B, value: north}

apiVersion: v1
kind: Secret
metadata:
  name: dev-keys
  namespace: shop
  annotations:
    krm-replace/history: |
      version: 3
      configs:
      - name: base
        up: 1
        via: [{name: keys}]
        fields:
        - path: data.conf
          encoding: base64
          of: line
          was: pass=${login}
          now: pass=(hidden 9)
        - path: metadata.name
          was: keys
          now: dev-keys
        - path: metadata.namespace
          now: shop
      - name: team
        up: 1
        after: [base]
        fields:
        - path: metadata.labels
          now: {}
        - path: metadata.labels.team
          now: blue
  labels:
    team: blue
data:
  conf: dXNlcj1hcHAKcGFzcz1acTgxeFB3MDcK

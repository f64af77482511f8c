apiVersion: v1
kind: Secret
metadata:
  name: keys
data:
  conf: dXNlcj1hcHAKcGFzcz0ke2xvZ2lufQo=

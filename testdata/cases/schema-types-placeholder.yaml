about: "The schema, not the placeholder, gives a field its type; an int-or-string field takes digits as an integer."
kustomize: "It writes the strings \"3\", which an API server refuses or takes for a port's name."
config:
  replacements:
  - sourceValue: "3"
    targets:
    - select: {kind: Service}
      fieldPaths: [spec.ports.0.port, spec.ports.0.targetPort]
input: |
  apiVersion: v1
  kind: Service
  metadata: {name: scale}
  spec:
    ports:
    - {port: FILL_IN, targetPort: FILL_IN}
edits: {FILL_IN: "3"}

about: "A target that selects only a Kptfile says why nothing is written."
input: |
  {apiVersion: kpt.dev/v1, kind: Kptfile, metadata: {name: r}}
  ---
  {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}
config: [{sourceValue: x, targets: [{select: {name: r}, fieldPaths: [info.d], options: {create: true}}]}]
stderr: ["such as Kptfile r", "are never written"]
---
about: "If it selects others too, the Kptfile is not the cause."
config: [{sourceValue: x, targets: [{select: {}, fieldPaths: [info.d], options: {optional: true}}]}]
stderr: [reaches no field]

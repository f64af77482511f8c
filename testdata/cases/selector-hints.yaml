about: A source that matches nothing names the resource that a prefix made of it, and the ways out.
config:
- source: {kind: Service, name: till}
  targets: [{select: {kind: ConfigMap}, fieldPaths: [data.a]}]
input: |
  {apiVersion: v1, kind: Service, metadata: {name: distillery}}
  ---
  {apiVersion: v1, kind: Service, metadata: {name: shop-till}}
  ---
  {apiVersion: v1, kind: ConfigMap, metadata: {name: till-h7k2m}, data: {a: b}}
error: ['there is Service shop-till (line 3).', 'name: shop-till or nameGlob: "*till"', -k DIR]
---
about: So does a select, here for a suffix.
config:
- sourceValue: c
  targets: [{select: {kind: ConfigMap, name: till}, fieldPaths: [data.a]}]
stderr: ['name: till-h7k2m or nameGlob: "till*"']
---
about: A misspelling is still called one.
config:
- source: {kind: Service, name: shop-til}
  targets: [{select: {kind: ConfigMap}, fieldPaths: [data.a]}]
error: ['did you mean "shop-till"?']

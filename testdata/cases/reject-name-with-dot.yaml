about: A dotted reject that names no resource literally rejects what kustomize would.
config:
- sourceValue: north
  targets: [{select: {kind: ConfigMap}, reject: [{name: shop.us}], fieldPaths: [data.region]}]
args: [--explain]
input: |
  {apiVersion: v1, kind: ConfigMap, metadata: {name: shop-us}, data: {region: a}}
  ---
  {apiVersion: v1, kind: ConfigMap, metadata: {name: shop-eu}, data: {region: b}}
  ---
  {apiVersion: v1, kind: ConfigMap, metadata: {name: shop.eu}, data: {region: c}}
edits: {'region: b': 'region: north', 'region: c': 'region: north'}
stderr: [whose dots match any character]
---
about: One that names a resource means only that one.
config:
- sourceValue: north
  targets: [{select: {kind: ConfigMap}, reject: [{name: shop.eu}], fieldPaths: [data.region]}]
edits: {'region: a': 'region: north', 'region: b': 'region: north'}
---
about: Escaped dots are always dots.
config:
- sourceValue: north
  targets: [{select: {name: shop-us}, reject: [{name: 'shop\.us'}], fieldPaths: [data.region]}]
edits: {'region: a': 'region: north'}

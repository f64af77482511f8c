# Makes this folder a Helm 4 plugin. See docs/guides/helm.md.
apiVersion: v1
type: postrenderer/v1
name: krm-replace
version: 0.3.0
runtime: subprocess
runtimeConfig:
  platformCommand:
  - command: node
    args: ['${HELM_PLUGIN_DIR}/krm-replace.cjs']

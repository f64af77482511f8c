apiVersion: krm-replace/v1
kind: ReplacementTransformer
metadata:
  name: env
namespace: north
namePrefix: north-

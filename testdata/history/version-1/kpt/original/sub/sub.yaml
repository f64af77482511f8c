apiVersion: krm-replace/v1
kind: ReplacementTransformer
metadata:
  name: env
namePrefix: sub-north-

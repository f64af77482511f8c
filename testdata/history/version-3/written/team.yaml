apiVersion: krm-replace/v1
kind: ReplacementTransformer
metadata: {name: team}
after: [base]
labels: [{pairs: {team: blue}}]

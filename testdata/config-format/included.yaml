sourceValue: included
targets: [{select: {kind: Press}, fieldPaths: [spec.included], options: {create: true}}]

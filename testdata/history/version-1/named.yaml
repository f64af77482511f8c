metadata: {name: env}
namespace: barn
namePrefix: dev-

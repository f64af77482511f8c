metadata: {name: base}
namespace: north
namePrefix: north-

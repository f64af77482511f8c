# The one key that cannot stand beside steps.
apiVersion: fn.kpt.dev/v1alpha1
kind: SetNamespace
namespace: shed
namespaceMatcher: loft

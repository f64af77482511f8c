/** The name of the ConfigMap in a package's package-context.yaml. */
export const PACKAGE_CONTEXT = 'kptfile.kpt.dev';

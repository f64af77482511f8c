/** The name of the ConfigMap in a package's package-context.yaml. */
export const PACKAGE_CONTEXT = 'kptfile.kpt.dev';

/** kpt's functions whose configs `--as` reads. */
export const STAND_INS = ['apply-setters', 'set-labels', 'set-namespace'] as const;
export type StandIn = (typeof STAND_INS)[number];

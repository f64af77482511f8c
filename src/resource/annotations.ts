// Annotations that stay in the output, and that several parts of the program must agree on.
import { ANNOTATIONS } from './id.js';

/** Marks a resource that is not to be sent to a cluster. */
export const LOCAL_CONFIG = 'config.kubernetes.io/local-config';

/** Where a pod template has the digest of the data that it reads. */
export const CHECKSUM_PATH = [...ANNOTATIONS, 'krm-replace/checksum'];

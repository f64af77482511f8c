// What stands around a host in an address: a scheme, a user and a port.
import { ListStarts, matchAt } from './look-around.js';
import { VARIABLE, type Word } from './words.js';

const PORT = new RegExp(String.raw`:(?:(\d{1,5})(?![-\w]|\.\w)|(?:${VARIABLE})(?<=port\w*\W*))`, 'iy');
/** What comes before an `@` is a user and a password. */
const BEFORE_HOST = /(?:\{\{[^}]{0,99}\}\}|[^\s/,;"'@]){0,200}@/y;
const AFTER_SLASH = /(?<=[^/]\/|^\/)/y;
/** A URL may list several hosts. */
const EARLIER_HOST = /(?<=([-\w.:]{1,253},))/y;
const AFTER_SCHEME = /(?<=(?<![-+\w])([a-z][-+\w]{0,30}):\/\/(?:(?:\{\{[^{}]{0,99}\}\}|[^\s/"']){0,200}@)?)/iy;
const IN_GO_DSN = /(?<=@tcp\()/y;
const ENDS_URL_HOST = /:[\d${]|(?![:.@])/y;
/** What follows these is a bucket, a path or the like. */
const NO_HOST_SCHEME =
  /^(?:s3[an]?|gc?s|az(?:ure|blob)?|abfss?|wasbs?|oss|cos|swift|b2|file|unix|docker|spiffe|env|secrets?|configmap|k8s|pvc|vault|hf|lb)$/i;
/** Programs that take a host and its port as two words, and bash's /dev/tcp/HOST/PORT. */
const AFTER_COMMAND = /(?<=\b(?:nc|ncat|netcat|telnet|replicaof|slaveof|monitor) [^\n;|&]{0,60}|\/dev\/tcp\/)/y;
const SEPARATE_PORT = /[ /](\d{1,5})(?![-\w.])/y;

/** Digits, or an empty text for a variable such as `$DB_PORT`. */
export function portAfter(text: string, { start, end }: Word, hasNamespace: boolean): string | undefined {
  const separate = matchAt(SEPARATE_PORT, text, end);
  if (separate && matchAt(AFTER_COMMAND, text, start)) return separate[1];
  const port = matchAt(PORT, text, end);
  if (!port || matchAt(BEFORE_HOST, text, end)) return undefined;
  const isInPath = !hasNamespace && matchAt(AFTER_SLASH, text, start) !== null;
  return isInPath ? undefined : (port[1] ?? '');
}

/** The URLs of one text. */
export class Urls {
  private readonly hostLists: ListStarts;

  constructor(private readonly text: string) {
    this.hostLists = new ListStarts(text, EARLIER_HOST);
  }

  isHost({ start, end }: Word): boolean {
    const { text } = this;
    if (matchAt(IN_GO_DSN, text, start) && text[end] === ')') return true;
    const scheme = matchAt(AFTER_SCHEME, text, this.hostLists.of(start))?.[1];
    if (scheme === undefined || NO_HOST_SCHEME.test(scheme)) return false;
    return matchAt(ENDS_URL_HOST, text, end) !== null && !matchAt(BEFORE_HOST, text, end);
  }
}

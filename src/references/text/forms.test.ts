// Each line is a text as real apps write it. «…» marks what a rename must change.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { objectsIn, toStream } from '../../dev/testing/command.js';
import { runText } from '../../dev/testing/in-process.js';

const named = (apiVersion, kind, name, rest = {}, namespace = 'shop') => ({
  apiVersion,
  kind,
  metadata: { name, namespace },
  ...rest,
});
const service = (name, port, more = {}) =>
  named('v1', 'Service', name, { spec: { ports: [{ port, targetPort: 9999 }], ...more } });
const APP = [
  { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'shop' } },
  service('db', 5432),
  service('redis', 6379),
  service('order-api', 80),
  service('peers', 7000, { clusterIP: 'None' }),
  named('apps/v1', 'StatefulSet', 'pg'),
  named('v1', 'ServiceAccount', 'bot'),
  named('v1', 'Secret', 'tls'),
  named('v1', 'ConfigMap', 'app.conf'),
];
const CONFIG = { namespace: 'new', namePrefix: 'p-' };

const before = (text) => text.replace(/[«»]/g, '');
const after = (text) => text.replace(/«(.*?)»/g, (_, name) => (name === 'shop' ? 'new' : `p-${name}`));
const base64 = (text) => Buffer.from(text).toString('base64');
const pod = (container) => named('v1', 'Pod', 'user', { spec: { containers: [{ name: 'db', ...container }] } });

/** Ways to put a text into a resource. */
const IN_TEXT = {
  file: (text) => named('v1', 'ConfigMap', 'user', { data: { file: text } }),
  crlf: (text) => named('v1', 'ConfigMap', 'user', { data: { file: `# x\n${text}\n`.replaceAll('\n', '\r\n') } }),
  secret: (text) => named('v1', 'Secret', 'user', { data: { file: base64(text) } }),
  script: (text) => pod({ command: ['sh', '-c', text] }),
};
const split = (text) => [text.slice(0, text.indexOf('=')), text.slice(text.indexOf('=') + 1)];
const AS_VARIABLE = {
  env: (text) => pod({ env: [{ name: split(text)[0], value: split(text)[1] }] }),
  data: (text) => named('v1', 'ConfigMap', 'user', { data: Object.fromEntries([split(text)]) }),
  secret: (text) => named('v1', 'Secret', 'user', { data: { [split(text)[0]]: base64(split(text)[1]) } }),
  flag: (text) => pod({ args: [`--${text}`] }),
  twoItems: (text) => pod({ args: [`--${split(text)[0]}`, split(text)[1]] }),
  line: IN_TEXT.crlf,
  yaml: (text) => IN_TEXT.file(`a:\n  ${split(text).join(': ')} # note\n`),
  json: (text) => IN_TEXT.file(JSON.stringify(Object.fromEntries([['a', 1], split(text)]))),
};

function run(resource, config) {
  const { text, messages } = runText(config, toStream([resource, ...APP]));
  return { object: { ...objectsIn(text)[0], metadata: undefined }, messages };
}

function assertGives(make, text, config, warnings) {
  const { object, messages } = run(make(before(text)), config);
  const title = `${make.name}: ${text}\n${messages.join('\n')}`;
  assert.equal(object, { ...make(after(text)), metadata: undefined }, title);
  assert.is(messages.length, warnings, title);
}

function follows(ways, texts) {
  for (const make of Object.values(ways)) for (const text of texts) assertGives(make, text, CONFIG, 0);
}

/** The marks are what follows once the warning's entry is pasted into followReferences. */
function warns(ways, texts) {
  for (const make of Object.values(ways)) {
    for (const text of texts) {
      const unmarked = before(text).replace(/‹(.*?)›/g, '«$1»');
      assertGives(make, unmarked, CONFIG, 1);
      const [warning] = run(make(before(unmarked)), CONFIG).messages;
      const entry = warning.slice(warning.indexOf('{select'));
      const pasting = (key) => `namespace: new\nnamePrefix: p-\n${key}:\n- ${entry}`;
      assertGives(make, unmarked, pasting('ignoreReferences'), 0);
      assertGives(make, text.replace(/‹(.*?)›/g, '«$1»'), pasting('followReferences'), 0);
    }
  }
}

test('a name with one of its ports follows', () => {
  follows(IN_TEXT, [
    '«db»:5432',
    'user:pw@tcp(«db»:5432)/db',
    'targets: ["«db»:5432", \'«redis»:6379\']',
    '1@«db»:5432,2@«redis»:6379',
    'dns:///«db»:5432',
    'wait-for «db»:${DB_PORT} -- run «redis»:$(PORT)',
    'until nc -z -w 3 «db» 5432; do echo db; done',
    'echo > /dev/tcp/«db»/5432',
    'server db «db»:5432 check',
    '«shop»/«order-api»:80',
    '«peers»:9999',
    'bind_addr = «peers»:1234',
  ]);
});

test("a URL's host follows, and its user, password and path do not", () => {
  follows(IN_TEXT, [
    'redis://«redis»',
    'redis://redis:redis@«redis»/0',
    'postgres://db:5432@«db»:5432/db?user=db',
    'postgres://db:{{ .password }}@«db»/db',
    'postgres://db:$(PASSWORD)@«db»:$(P)/db',
    'jdbc:postgresql://«db»/db',
    'mongodb://«db»,«redis»/x',
    'root@tcp(«db»)/db',
    'proxy_pass http://«order-api»;',
    'proxy_pass http://«order-api»$request_uri; proxy_pass http://«db».«shop».svc$uri; proxy_pass http://db$suffix;',
    'upstream db { server «db»:5432; }\nproxy_pass http://db/;',
  ]);
});

test('a name with its namespace or its pod follows', () => {
  follows(IN_TEXT, [
    'at «db».«shop» or «db».«shop»:1 or «db».«shop».svc.cluster.local.',
    '«db».$(POD_NAMESPACE) «db».${NS}.svc «db».$X.svc.$(DOMAIN) «db».{{ .Release.Namespace }}.svc',
    '«pg»-0.«peers»:7000,«pg»-1.«peers».«shop»,«pg»-2.«peers».$(NAMESPACE).svc',
    '«pg»-$i.«peers» «pg»-${ORDINAL}.«peers».«shop».svc http://«pg»-{0...3}.«peers».«shop».svc/data',
    '$(POD_NAME).«peers» ${HOSTNAME}.«peers».«shop» *.«peers».«shop».svc',
    'dnssrv+_grpc._tcp.«peers».«shop».svc dnssrv+_grpc._tcp.«peers».«shop» _dns._udp.«peers»',
    'until nslookup «db».$(cat /var/run/secrets/kubernetes.io/serviceaccount/namespace).svc.cluster.local; do :; done',
    '*.«shop».svc,.«shop».svc.cluster.local',
    'statefulset.kubernetes.io/pod-name=«pg»-0',
    "user != 'system:serviceaccount:«shop»:«bot»' && 'system:serviceaccounts:«shop»' in groups",
    'spiffe://cluster.local/ns/«shop»/sa/«bot»',
  ]);
});

test('the value of a key for a host follows', () => {
  follows(AS_VARIABLE, [
    'DB_HOST=«db»',
    'PGHOST=«db»',
    'cache.address=«redis»',
    'server=«db»,«redis»',
    'apiUrl=«order-api»',
  ]);
  follows(IN_TEXT, [
    'Host=«db»;Username=db;Database=db',
    'host=«db» port=5432 dbname=db',
    '[cache]\nhost = «redis»\ntype = redis',
    'host = "«db»"',
    '[OUTPUT]\n    Name  redis\n    Host  «redis»',
    'psql --host «db» --dbname db',
    'java -Ddb.host=«db» -jar db.jar',
    'connect ${DB_HOST:-«db»} ${cache.host:«redis»}',
    '<node><host>«db»</host><name>db</name></node>',
    "['host' => '«db»']",
    'env:\n- name: DB_HOST\n  value: «db»\n- name: "CACHE_HOST"\n  value: "«redis»"',
    '(ADDRESS=(HOST=«db»)(PORT=5432))',
    '{host: «db», db: 1}',
  ]);
});

test('every host of a long list follows', () => {
  const list = (item, separator) => Array(300).fill(item).join(separator);
  follows(AS_VARIABLE, [`server=${list('«db»,other', ',')}`]);
  follows(IN_TEXT, [
    `mongodb://u:p@${list('«db»,other:1', ',')}/db`,
    `server: [${list('"«db»"', ', ')}]`,
    `server:\n${list('  - «db»\n  - "«redis»"', '\n')}\ntypes:\n  - db`,
  ]);
});

test('what only looks like a reference stays, with no warning', () => {
  follows(IN_TEXT, [
    'redis:7 db:80 db:9999 db:54321 db:5432a mydb:5432 my-db:5432 db_2:5432 x.db:5432 ${P}db:5432 db${S}:5432',
    'image: redis:6379\nfrom: docker.io/library/redis:6379',
    'https://db.example.com https://example.com/db https://db@example.com s3://db/x file://db',
    'db.ini db.shop.example.com db.other db.other.svc db.$(DOMAIN) /etc/db.shop www.db.shop pg-1.conf',
    'db.shop: true\ndb.shop=1',
    'db: 5432\ndb:\n  host: db is down\n  server: dbx',
    'up{host="db", endpoint="redis", job="order-api"}',
    'we scale db 5432 times, says order-api of shop',
    'system:serviceaccount:other:bot',
    'let server = db;\nconnect(host=db)',
    '{"host": "elsewhere", "db": 1}',
    '_ldap._tcp.db.shop.example.com _ldap._tcp.db.com',
    '- job_name: order-api',
    '{"title": "order-api", "current": {"text": "order-api", "value": "order-api"}}',
    'app: order-api\napp.kubernetes.io/name: order-api',
  ]);
  follows(AS_VARIABLE, [
    'DB_TYPE=db',
    'DB_HOST=db.example.com',
    'DB_HOST=tls',
    'RABBITMQ_VHOST=db',
    'OTEL_SERVICE_NAME=order-api',
    'DB_PASSWORD=order-api',
    'secret-name=order-api',
    'VAULT_NAMESPACE=shop',
    'HELPER_IMAGE=db:5432/helper',
  ]);
});

test('a likely reference warns, and either list ends the warning', () => {
  warns(AS_VARIABLE, [
    'BACKEND=«order-api»',
    'TARGET_NAME=«db»',
    'tls-secret=«tls»',
    'configmap=«app.conf»',
    'SEED_HOSTS=«peers»',
    'publish-service=«shop»/«db»',
    'PRIMARY=«pg»-0',
    'WATCH_NAMESPACE=«shop»',
  ]);
  warns(IN_TEXT, [
    'up{job="x",namespace="«shop»"} # shop',
    'run --configmap=$(POD_NAMESPACE)/«app.conf»',
    'pg_isready -h «db» -d db',
    'until nslookup «db»; do echo db; done',
    'hosts: ["«db»"]',
    'join_members:\n  - «order-api»',
    'getent hosts «db»',
    'hosts:\n- other\n- «db»',
    'made-by-operator.«shop».svc',
    'at «db».«shop».svc.corp.example:5432, not db.other.svc.corp.example',
    'url: http://‹order-api›\nbackend: «order-api»\n# order-api',
  ]);
});

test('labels, images and the fields of pods are not searched', () => {
  const labels = { host: 'db', address: 'db.shop' };
  const template = {
    metadata: { labels },
    spec: { hostname: 'db', containers: [{ name: 'db', image: 'db:5432/db' }] },
  };
  follows([AS_VARIABLE.env], ['RELATED_IMAGE_HELPER=db:5432/helper']);
  const workload = (apiVersion) => () =>
    named(apiVersion, 'Deployment', 'user', { spec: { selector: { matchLabels: labels }, template } });
  follows([workload('apps/v1'), workload('example.com/v1')], ['']);
});

test("a custom resource's own field for a host warns", () => {
  warns(
    [(host) => named('example.com/v1', 'App', 'user', { spec: { database: { host, engine: 'order-api' } } })],
    ['«db»'],
  );
});

test('a variable that the container sets to another namespace is that namespace', () => {
  const make = (value) =>
    pod({
      env: [
        { name: 'DB_NS', value: 'other' },
        { name: 'URL', value },
      ],
    });
  follows([make], ['db.$(DB_NS).svc «redis».$(OWN_NS).svc']);
});

test.run();

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { binOf, build, ROOT, TARGET_NAMES } from '@rulehold/build';
import { answersOk, Child, type ChildSpec } from './child.ts';
import { beforeExit } from './clean-up.ts';
import { writeJson, type DataFolder } from './data-folder.ts';
import { provideDemo } from './demo.ts';
import { MAIL_LOG, startMailServer } from './mail-server.ts';
import { freePort } from './ports.ts';
import type { StackFile } from './stack-file.ts';
import { provideStores } from './stores.ts';
import { provideStripe } from './stripe/server.ts';

/** Left alone, V8 sizes its heap by the machine, and lets garbage grow to several times what is live. */
const SMALL_HEAP = ['--max-semi-space-size=8', '--heap-growing-percent=30'];

export interface StackOptions {
  data: DataFolder;
  isThrowAway: boolean;
  hasWeb: boolean;
  /** More settings for the API and the worker. */
  settings?: Record<string, string>;
}

export interface Stack {
  file: string;
  facts: StackFile;
}

// What the runner and the web app inherit: where programs are, and how to reach package registries.
const HARMLESS =
  /^(PATH|HOME|LANG|TMPDIR|TZ|NODE_COMPILE_CACHE|NODE_EXTRA_CA_CERTS|NODE_USE_ENV_PROXY|SSL_CERT_\w+|PYENV_ROOT|GO(PROXY|SUMDB|NOSUMDB|FLAGS)|(PIP|UV)_\w+|(HTTPS?|NO)_PROXY|npm_config_registry|OTEL_\w+|RULEHOLD_(RUNNER|SANDBOX|REGISTR|LOG|PROGRAMS)\w*)$/i;

function harmlessEnvironment(): Record<string, string | undefined> {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => HARMLESS.test(name)));
}

function origin(port: number): string {
  return `http://127.0.0.1:${port}`;
}

/** Builds and starts everything, on loopback. It runs until this process exits. */
export async function startStack({
  data,
  isThrowAway,
  hasWeb,
  settings: more,
}: StackOptions): Promise<Stack> {
  const file = join(data.path, 'stack.json');
  let publish = (): void => {};
  const onRestart = (): void => publish();
  process.env.NODE_COMPILE_CACHE ??= join(ROOT, '.local/compile-cache');

  const [stores] = await Promise.all([
    provideStores(data, isThrowAway, onRestart),
    build(TARGET_NAMES.filter((name) => hasWeb || name !== 'web')),
  ]);
  const ports = {
    api: await freePort(isThrowAway ? undefined : Number(process.env.RULEHOLD_API_PORT ?? 4000)),
    web: await freePort(isThrowAway ? undefined : Number(process.env.RULEHOLD_WEB_PORT ?? 3000)),
    worker: await freePort(),
    mail: await freePort(),
  };
  await startMailServer(ports.mail, data.folder('mail'), join(data.folder('logs'), MAIL_LOG));

  const shared = { RULEHOLD_ENV: 'local', RULEHOLD_HOST: '127.0.0.1', RULEHOLD_API_URL: origin(ports.api) };
  const settings = {
    ...shared,
    DATABASE_URL: stores.appUrl,
    REDIS_URL: stores.redisUrl,
    RULEHOLD_REDIS_PREFIX: `rulehold-${data.secret('stack-name').slice(0, 8)}`,
    RULEHOLD_WEB_URL: origin(ports.web),
    SMTP_URL: `smtp://127.0.0.1:${ports.mail}`,
    RULEHOLD_MAIL_FROM: 'Rulehold <rulehold@localhost>',
    RULEHOLD_SEALING_KEYS: `local:${data.secret('sealing')}`,
    RULEHOLD_OPERATOR_KEY: data.secret('operator'),
    RULEHOLD_RUNNER_TOKEN: data.secret('runner'),
    RULEHOLD_AUTH_SECRET: data.secret('sign-in'),
    RULEHOLD_STORAGE_DIR: data.folder('data/blobs'),
    RULEHOLD_ALLOW_LOOPBACK: '1',
    ...(await provideStripe(origin(ports.api), data)),
    ...more,
  };

  const children = { ...stores.children };
  const startNode = async (name: string, args: string[], spec: Partial<ChildSpec>): Promise<void> => {
    const command = [process.execPath, ...args];
    children[name] = await Child.start({ name, command, logDir: data.folder('logs'), onRestart, ...spec });
  };
  const startServer = (name: 'api' | 'worker'): Promise<void> =>
    startNode(name, [...SMALL_HEAP, `apps/${name}/dist/main.js`], {
      env: { MALLOC_ARENA_MAX: '2', ...process.env, ...settings, PORT: String(ports[name]) },
      probe: answersOk(`${origin(ports[name])}/readyz`),
    });
  const startWeb = (): Promise<void> =>
    startNode('web', [binOf('next'), 'start', 'apps/web', '--hostname', '127.0.0.1'], {
      env: { ...harmlessEnvironment(), ...shared, PORT: String(ports.web), NEXT_TELEMETRY_DISABLED: '1' },
      probe: answersOk(`${origin(ports.web)}/sign-in`),
    });
  await Promise.all([startServer('api'), startServer('worker'), hasWeb && startWeb()]);

  const runner = {
    RULEHOLD_RUNNER_TOKEN: data.secret('runner'),
    RULEHOLD_RUNNER_DIR: data.folder('runner'),
  };
  await startNode('runner', ['apps/runner/src/main.ts'], {
    env: { ...runner, ...harmlessEnvironment(), ...shared },
  });

  const facts: StackFile = {
    api_url: origin(ports.api),
    web_url: origin(ports.web),
    api_key: '',
    operator_key: settings.RULEHOLD_OPERATOR_KEY,
    mail_dir: data.folder('mail'),
    log_dir: data.folder('logs'),
    database_url: stores.ownerUrl,
    redis_url: stores.redisUrl,
    pids: {},
    cli: join(ROOT, 'apps/cli/bin/rulehold.js'),
    settings,
  };
  facts.api_key = await provideDemo(data, facts);
  publish = () => {
    const pids = Object.entries(children).map(([name, child]): [string, number | undefined] => [
      name,
      child?.pid,
    ]);
    facts.pids = { ...Object.fromEntries(pids), launcher: process.pid };
    writeJson(file, facts);
  };
  publish();
  beforeExit(() => {
    publish = () => {};
    rmSync(file, { force: true });
  });
  return { file, facts };
}

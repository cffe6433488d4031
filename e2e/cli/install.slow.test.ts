import { cpSync, existsSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { binOf } from '@rulehold/build';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { copyExample, newFolder, type TestFolder } from '../testing/folders.ts';
import { expectSuccess, newAgentCompany, runProgram } from '../testing/projects.ts';
import { ROOT } from '../testing/stack.ts';

/** The oldest line of Node that the package supports, as npm serves it. */
const OLD_NODE = `node-${process.platform === 'darwin' && process.arch === 'arm64' ? 'bin-darwin' : process.platform}-${process.arch}@20.19.5`;
/** Else npm asks the registry again about each of the repository's packages. */
const FROM_CACHE = { npm_config_prefer_offline: 'true', npm_config_audit: 'false' };
const NOT_SOURCE = new Set(['.git', '.local', '.next', 'node_modules', 'dist', 'test-results']);

const AGENT = `
import { ApiError, type LoopOutcome, Rulehold } from 'rulehold';
const rulehold = new Rulehold();
const steps = { generate: () => 'We guarantee it.', rewrite: () => 'We expect' };
const outcome: LoopOutcome = await rulehold.loop({ rule: 'no-promises' }, { ...steps, whenUnavailable: 'block' });
export const sent: string = outcome.status === 'passed' ? outcome.text : outcome.report;
export const code = (error: ApiError): string => error.code;
export const family: string = (await rulehold.rules())[0].definition.family;
// @ts-expect-error The caller must choose.
await rulehold.loop({ rule: 'no-promises' }, steps);
// @ts-expect-error Misspelt.
await rulehold.critique({ rule: 'no-promises', output: 'Hi', loopId: 'a' });
`;

let tools: TestFolder;
let oldPath: string;

/** As a user would run it: on Node 20, and without the settings that `npm test` hands down from this repository. */
function asUser(command: string[], cwd: string): Promise<string> {
  const settings = { PATH: oldPath, npm_config_ignore_scripts: undefined, ...FROM_CACHE };
  return expectSuccess(runProgram(command, cwd, undefined, settings));
}

/** The repository as a clone has it, with nothing installed or built. */
function newCheckout(): TestFolder {
  const checkout = newFolder();
  cpSync(ROOT, checkout.path, {
    recursive: true,
    filter: (source) => source === ROOT || !NOT_SOURCE.has(basename(source)),
  });
  return checkout;
}

/** Packs the command in a checkout that was never built, and installs the tarball in a project. */
async function installTarball(project: TestFolder, ...command: string[]) {
  using checkout = newCheckout();
  symlinkSync(join(ROOT, 'node_modules'), join(checkout.path, 'node_modules'));
  const pack = ['npm', ...command, '--pack-destination', project.path];
  await expectSuccess(runProgram(pack, checkout.path));
  const tarball = readdirSync(project.path).find((name) => name.endsWith('.tgz'));
  await asUser(['npm', 'install', `./${tarball}`], project.path);
}

beforeAll(async () => {
  tools = newFolder({ 'package.json': {} });
  await expectSuccess(runProgram(['npm', 'install', OLD_NODE], tools.path, undefined, FROM_CACHE));
  oldPath = [join(tools.path, 'node_modules/.bin'), process.env.PATH].join(delimiter);
});
afterAll(() => tools[Symbol.dispose]());

async function expectWorkingInstall(project: TestFolder) {
  const { path } = project;
  expect(await asUser(['node', '--version'], path)).toMatch(/^v20\./);
  expect(readdirSync(join(path, 'node_modules')).filter((name) => !name.startsWith('.'))).toEqual([
    'rulehold',
  ]);
  for (const file of ['docs/INDEX.md', 'workflow.schema.json'])
    expect(existsSync(join(path, 'node_modules/rulehold', file))).toBe(true);

  const company = await newAgentCompany();
  const run = (...command: string[]) => runProgram(command, path, company, { PATH: oldPath });
  const rulehold = (...args: string[]) => run('node_modules/.bin/rulehold', ...args);
  project.write({ 'reply.txt': 'We guarantee it.', 'agent.mts': AGENT });
  expect(await rulehold('critique', '--rule', 'no-promises', 'reply.txt')).toMatchObject({
    exit: 1,
    stdout: expect.stringContaining('"We guarantee"'),
  });
  using example = copyExample('shipping-rates');
  expect(await rulehold('check', example.path, '--mode', 'tests')).toMatchObject({
    exit: 1,
    stdout: expect.stringContaining('ships for free'),
  });
  await expectSuccess(rulehold('batch', '--help'));
  await expectSuccess(rulehold('rules', 'pull'));
  await expectSuccess(rulehold('mcp'));
  expect(await expectSuccess(rulehold('docs', 'sdk'))).toContain('# The JavaScript SDK');

  const script =
    "import 'rulehold/evals'; import { Rulehold } from 'rulehold'; console.log((await new Rulehold().critique({ rule: 'no-promises', output: 'Hi' })).result)";
  expect(await expectSuccess(run('node', '--input-type=module', '-e', script))).toBe('pass\n');
  await expectSuccess(
    run(
      process.execPath,
      binOf('typescript', 'tsc'),
      '--noEmit',
      '--strict',
      '--module',
      'nodenext',
      'agent.mts',
    ),
  );
}

test('the tarball installs nothing else, also from a lockfile, and works on Node 20', async () => {
  using project = newFolder({ 'package.json': { private: true } });
  await installTarball(project, 'run', 'pack', '--');
  rmSync(join(project.path, 'node_modules'), { recursive: true });
  await asUser(['npm', 'ci', '--offline'], project.path);
  await expectWorkingInstall(project);
});

test('a tarball that was packed with no build says how to pack one', async () => {
  using project = newFolder({ 'package.json': { private: true } });
  await installTarball(project, 'pack', '-w', 'apps/cli');
  expect(await runProgram(['node_modules/.bin/rulehold', '--help'], project.path)).toMatchObject({
    exit: 3,
    stderr: expect.stringContaining('npm run pack'),
  });
});

test('an install from git builds the package, leaves nothing else, and works on Node 20', async () => {
  using repository = newCheckout();
  const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  for (const args of [['init'], ['add', '--all'], [...author, 'commit', '--message', 'The working tree']]) {
    await expectSuccess(
      runProgram(['git', ...args], repository.path, undefined, { GIT_CONFIG_GLOBAL: '/dev/null' }),
    );
  }
  using project = newFolder({ 'package.json': { private: true } });
  await asUser(['npm', 'install', `git+file://${repository.path}`], project.path);
  await expectWorkingInstall(project);
});

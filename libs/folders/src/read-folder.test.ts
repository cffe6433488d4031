import { generateKeyPairSync } from 'node:crypto';
import { chmodSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { MAX_FILE_BYTES } from '@rulehold/contracts/snapshots';
import { newFolder } from '@rulehold/e2e/folders';
import { expect, test } from 'vitest';
import { readFolder } from './index.ts';

const pathsOf = (folder) => folder.manifest.files.map(({ path }) => path).sort();
/** Marks the top of a repository, so that nothing above the test's folder is read. */
const REPOSITORY = { '.git/HEAD': '' };

test('ignore files are honoured as git does, at every level', () => {
  using folder = newFolder({
    '.gitignore': '\ufeff*.log\r\n/dist\r\ncache/\r\n',
    '.ruleholdignore': 'big.bin',
    'a.log': '',
    'big.bin': '',
    'dist/a.js': '',
    'node_modules/x/index.js': '',
    'env/pyvenv.cfg': '',
    'src/.gitignore': '!keep.log\nlocal.js',
    'src/keep.log': '',
    'src/local.js': '',
    'src/cache/x': '',
    'src/dist/a.js': '',
  });
  expect(pathsOf(readFolder(folder.path))).toEqual([
    '.gitignore',
    '.ruleholdignore',
    'src/.gitignore',
    'src/dist/a.js',
    'src/keep.log',
  ]);
});

test("a repository's rules reach a folder inside it, unless they ignore that very folder", () => {
  using folder = newFolder({
    ...REPOSITORY,
    '.gitignore': '*.log\nscratch/',
    'app/a.log': '',
    'app/a.js': '',
    'scratch/a.js': '',
  });
  expect(pathsOf(readFolder(join(folder.path, 'app')))).toEqual(['a.js']);
  expect(pathsOf(readFolder(join(folder.path, 'scratch')))).toEqual(['a.js']);
});

test('secrets are left out by name and by content, and templates are not', () => {
  const key = generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' });
  const secrets = {
    '.env': 'A=1',
    '.env.production': 'A=1',
    'config/prod.env': 'A=1',
    'tls/server.key': '',
    'tls/server.pem': key,
    'account.json': { private_key: key },
    '.npmrc': '//registry.example.com/:_authToken=abc123',
  };
  const harmless = {
    '.env.example': 'A=',
    'docs.md': 'A key begins with -----BEGIN PRIVATE KEY----- and ends likewise.',
    'sub/.npmrc': '//registry.example.com/:_authToken=${TOKEN}',
  };
  using folder = newFolder({ ...secrets, ...harmless });
  const read = readFolder(folder.path);
  expect(pathsOf(read)).toEqual(Object.keys(harmless));
  expect(read.leftOut.map(({ path }) => path).sort()).toEqual(Object.keys(secrets).sort());
});

test.each([
  [
    'pnpm',
    { 'pnpm-workspace.yaml': "packages:\n  - 'packages/*'", 'packages/app/package.json': { name: 'app' } },
  ],
  [
    'npm',
    { 'package.json': { workspaces: ['./packages/**'] }, 'packages/app/package.json': { name: 'app' } },
  ],
  [
    'uv',
    {
      'pyproject.toml': '[tool.uv.workspace]\nmembers = ["packages/*"]',
      'packages/app/pyproject.toml': '[project]\nname = "app"',
    },
  ],
  ['Go', { 'go.work': 'go 1.22\nuse (\n\t./packages/app // main\n)', 'packages/app/go.mod': 'module app' }],
])("a package of a %s workspace is read from the workspace's root", (_, files) => {
  using folder = newFolder({ ...REPOSITORY, ...files });
  const read = readFolder(join(folder.path, 'packages/app'));
  expect([read.root, read.manifest.dir, read.name]).toEqual([folder.path, 'packages/app', 'app']);
});

test('a package that the workspace does not list stands alone', () => {
  using folder = newFolder({
    ...REPOSITORY,
    'pnpm-workspace.yaml': "packages: ['packages/*', '!packages/old']",
    'packages/old/package.json': {},
  });
  expect(pathsOf(readFolder(join(folder.path, 'packages/old')))).toEqual(['package.json']);
});

test('declarations are read though ignored, and another folder can stand in for them', () => {
  using folder = newFolder({ '.gitignore': '.rulehold', '.rulehold/rules.toml': '' });
  using declared = newFolder({ 'agent.toml': '' });
  expect(pathsOf(readFolder(folder.path))).toEqual(['.gitignore', '.rulehold/rules.toml']);
  expect(pathsOf(readFolder(folder.path, declared.path))).toEqual(['.gitignore', '.rulehold/agent.toml']);
});

test('links inside the folder and executable files are kept, and a link named as a secret is not', () => {
  using folder = newFolder({ 'bin/run': '' });
  chmodSync(join(folder.path, 'bin/run'), 0o755);
  symlinkSync(join(folder.path, 'bin/run'), join(folder.path, 'start'));
  symlinkSync('../team.env', join(folder.path, '.env'));
  expect(readFolder(folder.path).manifest).toMatchObject({
    files: [{ path: 'bin/run', executable: true }],
    links: [{ path: 'start', target: 'bin/run' }],
  });
});

test('a link out of the folder is refused by name, also one that leaves through another link', () => {
  using folder = newFolder({ 'app/a.js': '', 'app/deep/b.js': '', 'outside.txt': '' });
  symlinkSync('..', join(folder.path, 'app/deep/up'));
  symlinkSync('deep/up/../outside.txt', join(folder.path, 'app/out'));
  expect(() => readFolder(join(folder.path, 'app'))).toThrow(/^out: the link .* leaves the folder/);
});

test('a file past the limit is refused by name', () => {
  using folder = newFolder({ 'data/huge.bin': '' });
  truncateSync(join(folder.path, 'data/huge.bin'), MAX_FILE_BYTES + 1);
  expect(() => readFolder(folder.path)).toThrow(/^data\/huge\.bin: it has 21 MB/);
});

test('a file that changes between hashing and sending is refused', () => {
  using folder = newFolder({ 'a.js': 'one' });
  const read = readFolder(folder.path);
  folder.write({ 'a.js': 'two' });
  expect(() => read.read(read.manifest.files[0])).toThrow(/a\.js: it changed/);
});

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { slug } from 'github-slugger';
import { expect, test } from 'vitest';
import { cli } from '../testing/cli.ts';
import { newFolder } from '../testing/folders.ts';
import { FENCED, PAGES, pagesThatRun, runSamples } from '../testing/manual.ts';
import { wholeProgram } from '../testing/program.ts';
import { newProject } from '../testing/projects.ts';
import { ROOT } from '../testing/stack.ts';

const COMMAND_LINE = /(?:^|[|;&] |run: |\$ |\.bin\/)rulehold +([a-z][^#|;&>\n]*)/gm;
const proseOf = (text: string) => text.replaceAll(FENCED, '');

function faultsOf(line: string, program: Command): string[] {
  const words = line.replaceAll(/"[^"]*"|'[^']*'/g, 'TEXT').split(/[\s[\]()\\]+/);
  let command = program;
  while (command.commands.length > 0 && /^[a-z]/.test(words[0] ?? '')) {
    const name = words.shift();
    command = command.commands.find((child) => child.name() === name);
    if (!command) return [`no command ${name}`];
  }
  const flags = new Set(['--help', ...command.options.map(({ long }) => long)]);
  const used = words.flatMap((word) => /^--[a-z-]+/.exec(word) ?? []);
  return used.filter((flag) => !flags.has(flag)).map((flag) => `no flag ${flag}`);
}

test('every command line in the manual names a real command and real flags', async () => {
  const program = await wholeProgram();
  const lines = PAGES.flatMap(({ name, text, blocks }) => {
    const inline = [...proseOf(text).matchAll(/`([^`]+)`/g)].map(([, code]) => code.replaceAll('\n', ' '));
    const fenced = blocks
      .filter(({ language }) => ['sh', 'yaml'].includes(language))
      .map(({ code }) => code.replaceAll('\\\n', ' '));
    return [...inline, ...fenced].flatMap((code) =>
      [...code.matchAll(COMMAND_LINE)].map(([, line]) => ({ name, line })),
    );
  });
  expect(lines.length).toBeGreaterThan(20);
  expect(faultsOf('rules push --lable x', program)).toEqual(['no flag --lable']);
  expect(
    lines.flatMap(({ name, line }) => faultsOf(line, program).map((fault) => `${name}: ${line}: ${fault}`)),
  ).toEqual([]);
});

test('every link in the manual leads to a file and a heading', () => {
  const headingsOf = (file: string) =>
    [...proseOf(readFileSync(file, 'utf8')).matchAll(/^#+ (.+)/gm)].map(([, heading]) => slug(heading));
  const broken = PAGES.flatMap(({ name, text }) =>
    [
      ...proseOf(text)
        .replaceAll(/`[^`]+`/g, '')
        .matchAll(/\]\((?!https?:|mailto:)([^)#]*)#?([^)]*)\)/g),
    ]
      .filter(([, target, heading]) => {
        const file = join(ROOT, 'docs', target || name);
        return !existsSync(file) || (heading !== '' && !headingsOf(file).includes(heading));
      })
      .map(([link]) => `${name}: ${link}`),
  );
  expect(broken).toEqual([]);
});

test('the index lists every page', () => {
  const index = PAGES.find(({ name }) => name === 'INDEX.md').text;
  expect(PAGES.map(({ name }) => name).filter((name) => !index.includes(`](${name}) |`))).toEqual([
    'INDEX.md',
  ]);
});

test('no page fetches the name from a registry', () => {
  const fetches =
    /\b(npx|dlx|bunx|uvx|pipx run|(npm|pnpm|yarn|pip|uv) (i|install|add|exec))( -[\w-]+)* rulehold(?![\w/-])/;
  expect(PAGES.filter(({ text }) => fetches.test(text)).map(({ name }) => name)).toEqual([]);
});

test.each(pagesThatRun('sh', 'js'))('the samples of $name do what the page says', async ({ blocks }) => {
  expect(await runSamples(blocks)).toBeGreaterThan(0);
});

test('init points AGENTS.md at the installed index, once, and keeps the rest of the file', async () => {
  using project = newProject(newFolder({ 'app/AGENTS.md': '# Ours\r\n' }));
  const read = () => readFileSync(join(project.path, 'app/AGENTS.md'), 'utf8');
  await cli(null, ['init', 'app'], { cwd: project.path });
  const first = read();
  expect(first).toMatch(/^# Ours\r\n\r\n[^]*`\.\.\/node_modules\/rulehold\/docs\/INDEX\.md`/);
  expect((await cli(null, ['init', 'app'], { cwd: project.path })).stdout).toContain('already');
  expect(read()).toBe(first);
  expect((await cli(null, ['docs'])).stdout).toContain('[sdk.md]');
});

test("the root's package.json, which an install from git uses, exports what the package does", () => {
  const exportsOf = (folder: string) =>
    JSON.parse(readFileSync(join(ROOT, folder, 'package.json'), 'utf8')).exports;
  expect(JSON.parse(JSON.stringify(exportsOf('.')).replaceAll('./apps/cli/', './'))).toEqual(
    exportsOf('apps/cli'),
  );
});

import { expect, test } from 'vitest';
import { refundTool, smallAgent } from '../testing/agents.ts';
import { cliRun } from '../testing/cli.ts';
import { newCompany } from '../testing/company.ts';
import { newFolder } from '../testing/folders.ts';

const SETTINGS = 'DATABASE_URL=postgres://shop:secret@db:5432/shop\nREDIS_URL=redis://cache:6379\n';
const MANIFEST = {
  name: 'stored-agent',
  type: 'module',
  scripts: {
    start: 'node agent.js',
    migrate: 'psql "$DATABASE_URL" -c "CREATE TABLE claims (task text UNIQUE)"',
  },
};

/** Each is true for the first to claim a task. The stores' own clients keep the agent free of dependencies. */
const CLAIMS = {
  postgres: `run('psql', [process.env.DATABASE_URL, '-qAtc', "INSERT INTO claims VALUES ('" + task + "') ON CONFLICT DO NOTHING RETURNING 1"])`,
  redis: `run('redis-cli', ['-u', process.env.REDIS_URL, 'SETNX', task, 'claimed'])`,
};

function agent(body: string) {
  const run = `const run = (...command) => process.getBuiltinModule('node:child_process').execFileSync(...command).toString().trim() === '1';`;
  return { ...smallAgent(refundTool(run + body)), 'package.json': MANIFEST, '.env.example': SETTINGS };
}

test.concurrent.each(Object.entries(CLAIMS))(
  "an agent's own %s is empty in each trial, and outlives its crash",
  async (_, claim) => {
    const company = await newCompany();
    using folder = newFolder(agent(`const made = await refund(); ${claim}; return made;`));
    const rulehold = (...args: string[]) => cliRun(company, args, { cwd: folder.path });

    const { run } = await rulehold('check', '--fault', 'crash');
    expect(run.problems, run.summary).toMatchObject([
      { rule: { family: 'at_most_once' }, fault: { kind: 'crash' } },
    ]);
    expect((await rulehold('replay', run.problems[0].id)).run.outcome).toBe('exact');

    folder.write(agent(`return ${claim} ? refund() : { error: 'It was begun before.' };`));
    const verified = await rulehold('verify', run.problems[0].id);
    expect(verified.run.outcome, verified.run.summary).toBe('fixed_within_checked');
  },
);

test('a declared migration that fails is named, and costs nothing', async () => {
  using folder = newFolder({
    ...agent('return refund();'),
    '.rulehold/agent.toml': `[agent]\nmigrate = 'psql "$DATABASE_URL" -c "CREATE TABEL claims ()"'\n`,
  });
  const { exit, run } = await cliRun(await newCompany(), ['check'], { cwd: folder.path });
  expect([exit, run.credits_charged, run.summary]).toEqual([3, 0, expect.stringContaining('syntax error')]);
});

test('an inferred migration that fails is named, and the agent is checked without it', async () => {
  using folder = newFolder({
    ...agent('return refund();'),
    'package.json': { ...MANIFEST, scripts: { ...MANIFEST.scripts, migrate: 'echo No such schema; exit 7' } },
  });
  const { run } = await cliRun(await newCompany(), ['check', '--fault', 'crash'], { cwd: folder.path });
  expect(run.problems).toMatchObject([{ rule: { family: 'at_most_once' } }]);
  expect(run.summary).toMatch(/The migration `npm run migrate` exited with 7[^]*No such schema/);
});

test('tests that fail on an empty database say how to migrate first', async () => {
  const scripts = { ...MANIFEST.scripts, test: 'psql "$DATABASE_URL" -c "TABLE claims"' };
  using folder = newFolder({ ...agent('return refund();'), 'package.json': { ...MANIFEST, scripts } });
  const company = await newCompany();
  const check = (...args: string[]) =>
    cliRun(company, ['check', '--mode', 'tests', ...args], { cwd: folder.path });
  const [, command] = /--answer test_command='(.*)'/.exec((await check()).run.summary);
  expect((await check('--answer', `test_command=${command}`)).exit).toBe(0);
});

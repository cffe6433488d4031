import { expect, test } from 'vitest';
import { ok } from '@rulehold/e2e/client';
import { newCompany } from '@rulehold/e2e/company';
import { newFolder } from '@rulehold/e2e/folders';
import { newMember, PASSWORD } from '@rulehold/e2e/people';
import { stack } from '@rulehold/e2e/stack';
import { DataFolder } from '../data-folder.ts';
import { DEMO_SET } from './example-rules.ts';
import { isInUse } from './fill-in-background.ts';
import { fill, scenesLeft } from './fill.ts';
import { planFilling } from './progress.ts';

test('a new demo company gets a result of each feature, once, though a scene breaks off', async () => {
  const company = await newCompany();
  const rule = await company.rule({ family: 'forbid', phrases: ['I promise'] });
  await ok(company.post('/v1/rule-sets', { name: 'Replies', slug: DEMO_SET, rules: [rule.id] }));
  const admin = { email: (await newMember(company, 'admin')).email, password: PASSWORD };
  using folder = newFolder();
  const data = new DataFolder(folder.path);
  expect(scenesLeft(data)).toEqual([]);
  planFilling(data);

  const lines: string[] = [];
  let hasBrokenOff = false;
  const untilIdle = async (ownKeyId: string | undefined) => {
    if (hasBrokenOff || (await company.list('/v1/workflows'))[0]?.case_count !== 1) return;
    hasBrokenOff = true;
    await company.critique({ rule: rule.id, output: 'Someone else is at work.' });
    throw new Error(`In use: ${await isInUse(stack(), ownKeyId)}`);
  };
  const log = (line: string) => lines.push(line);
  await fill({ data, stack: { ...stack(), api_key: company.key }, admin, untilIdle, log });

  expect(lines.filter((line) => !line.endsWith(': done'))).toEqual([
    'workflow: to be tried again. In use: true',
  ]);
  expect(scenesLeft(new DataFolder(folder.path))).toEqual([]);
  const runs = (await company.list('/v1/runs')).toReversed();
  expect(runs.map(({ kind, verdict, state }) => `${kind} ${verdict ?? state}`)).toEqual([
    'workflow passed',
    'workflow passed',
    'test passed',
    'workflow waiting',
    'experiment failed',
    'experiment passed',
    'check passed',
    'check passed',
    'replay passed',
    'verify passed',
  ]);
  expect(await company.list('/v1/workflows')).toMatchObject([{ case_count: 1, published: { number: 2 } }]);
  expect(await company.list(`/v1/projects/${runs.at(-1).project_id}/kept-checks`)).toHaveLength(1);
  const decisions = await company.list('/v1/guard/decisions');
  expect(new Set(decisions.map(({ outcome }) => outcome))).toEqual(new Set(['allowed', 'refused', 'held']));
  expect(await company.list('/v1/guard/approvals')).toMatchObject([{ state: 'pending' }]);
  expect(await company.list('/v1/disputes')).toMatchObject([{ status: 'open' }]);
  expect(await company.list('/v1/billing/purchases')).toMatchObject([{ status: 'paid' }]);
});

import { expect, test } from 'vitest';
import { expectRefusal, ok } from '../testing/client.ts';
import { newCompany } from '../testing/company.ts';
import { database } from '../testing/database.ts';
import { newMember } from '../testing/people.ts';

const forbid = (phrase) => ({ family: 'forbid', phrases: [phrase] });

test('each version keeps its definition, author and note, and cannot be changed', async () => {
  const company = await newCompany();
  const rule = await company.rule(forbid('one'), { name: 'Café’s rules!' });
  expect(rule).toMatchObject({ slug: 'cafes-rules', version: 1, max_attempts: 5, author: { kind: 'key' } });
  await ok(
    company.post('/v1/rules/cafes-rules/versions', {
      definition: forbid('two'),
      name: 'Renamed',
      note: 'Why',
    }),
  );
  expect(await company.list(`/v1/rules/${rule.id}/versions`)).toMatchObject([
    { version: 2, name: 'Renamed', note: 'Why', definition: forbid('two') },
    { version: 1, name: 'Café’s rules!', note: null, definition: forbid('one'), latest_version: 2 },
  ]);
  await expectRefusal(company.get(`/v1/rules/${rule.id}/versions/3`), 'NOT_FOUND');
  const rewrite = database().inCompany(company.id, (tx) =>
    tx.rulebookVersion.updateMany({ data: { name: 'x' } }),
  );
  await expect(rewrite).rejects.toThrow(/permission denied/);
});

test('of edits to one version made at once, one is saved', async () => {
  const company = await newCompany();
  const rule = await company.rule(forbid('one'));
  const save = (word) =>
    company.post(`/v1/rules/${rule.id}/versions`, { definition: forbid(word), base_version: 1 });
  const answers = await Promise.all(['a', 'b', 'c'].map(save));
  expect(answers.filter(({ status }) => status === 201)).toHaveLength(1);
  expect(answers.filter(({ body }) => body.code === 'VERSION_CONFLICT')).toHaveLength(2);
});

test('a chosen slug must be free, and a made one finds room', async () => {
  const company = await newCompany();
  const made = await Promise.all([1, 2, 3].map(() => company.rule(forbid('x'), { name: '禁止' })));
  expect(new Set(made.map(({ slug }) => slug))).toEqual(new Set(['rule', 'rule-2', 'rule-3']));
  await expectRefusal(
    company.post('/v1/rules', { name: 'x', slug: 'rule', definition: forbid('x') }),
    'SLUG_TAKEN',
  );
  expect(await company.ruleSet(['rule'], { slug: 'rule' })).toMatchObject({ slug: 'rule' });
});

test('a set follows a rule or its label, unless it pins a version', async () => {
  const company = await newCompany();
  await company.rule(forbid('one'), { slug: 'words' });
  await ok(company.put('/v1/rules/words/labels/live', { version: 1 }));
  const sets = await Promise.all(
    ['words', 'words@live', 'words@1'].map((member) => company.ruleSet([member])),
  );
  const versions = async () => {
    const now = await Promise.all(sets.map(({ id }) => ok(company.get(`/v1/rule-sets/${id}`))));
    return now.map((set) => `set ${set.version}, rule ${set.rules[0].version}`);
  };
  await ok(company.post('/v1/rules/words/versions', { definition: forbid('two') }));
  expect(await versions()).toEqual(['set 2, rule 2', 'set 1, rule 1', 'set 1, rule 1']);
  for (const _ of ['moved', 'moved to where it is'])
    await ok(company.put('/v1/rules/words/labels/live', { version: 2 }));
  expect(await versions()).toEqual(['set 2, rule 2', 'set 2, rule 2', 'set 1, rule 1']);

  await expectRefusal(company.delete('/v1/rules/words/labels/live'), 'CONFLICT', /follows/);
  await expectRefusal(company.put('/v1/rules/words/labels/2nd', { version: 1 }), 'INVALID_REQUEST', /label/);
  await expectRefusal(company.put('/v1/rules/words/labels/live', { version: 9 }), 'NOT_FOUND');
});

test('an archived rule leaves the list and refuses critiques, but its sets keep running it', async () => {
  const company = await newCompany();
  const rule = await company.rule(forbid('one'));
  const set = await company.ruleSet([rule.id]);
  await ok(company.delete(`/v1/rules/${rule.id}`));
  expect(await company.list('/v1/rules')).toEqual([]);
  expect(await company.list('/v1/rules?archived=true')).toMatchObject([{ id: rule.id }]);
  await expectRefusal(company.critique({ rule: rule.id, output: 'one' }), 'RULE_ARCHIVED');
  await expectRefusal(company.post('/v1/rule-sets', { name: 'New', rules: [rule.id] }), 'RULE_ARCHIVED');
  await ok(company.post(`/v1/rule-sets/${set.id}/versions`, { rules: [rule.id], max_attempts: 2 }));
  expect(await ok(company.critique({ rule_set: set.id, output: 'one' }))).toMatchObject({
    result: 'fail',
    attempts_left: 1,
  });
  await ok(company.post(`/v1/rules/${rule.id}/restore`));
  await ok(company.critique({ rule: rule.id, output: 'one' }));
});

test('lists page newest first, and a search is literal text', async () => {
  const company = await newCompany();
  for (const name of ['100% sure', 'Second', 'Third']) await company.rule(forbid('x'), { name });
  const first = await ok(company.get('/v1/rules?limit=2'));
  const second = await ok(company.get(`/v1/rules?limit=2&cursor=${first.next_cursor}`));
  expect([...first.data, ...second.data].map(({ name }) => name)).toEqual(['Third', 'Second', '100% sure']);
  expect(second.next_cursor).toBeNull();
  expect(await company.list('/v1/rules?search=%25')).toMatchObject([{ name: '100% sure' }]);
});

test('a schema reads back as it was written', async () => {
  const company = await newCompany();
  const schema = JSON.parse('{"properties": {"__proto__": {"const": "a\\u0000b"}}}');
  const rule = await company.rule({ family: 'json', schema });
  expect((await company.get(`/v1/rules/${rule.id}`)).text).toContain(JSON.stringify(schema));
});

test('what could never run is refused when it is saved', async () => {
  const company = await newCompany();
  const rule = await company.rule(forbid('x'));
  const action = await company.rule({ family: 'tests_pass' });
  const set = (rules) => company.post('/v1/rule-sets', { name: 'Set', rules });
  const version = (definition) => company.post(`/v1/rules/${rule.id}/versions`, { definition });
  await expectRefusal(
    version({ family: 'pattern', regex: '(', max: 0 }),
    'INVALID_REQUEST',
    /definition\.regex/,
  );
  await expectRefusal(version({ family: 'tests_pass' }), 'INVALID_REQUEST', /action rule/);
  await expectRefusal(version({ family: 'forbidden' }), 'INVALID_REQUEST', /definition\.family/);
  await expectRefusal(set([rule.id, rule.slug]), 'INVALID_REQUEST', /rules\[1\].*twice/);
  await expectRefusal(set([action.id]), 'INVALID_REQUEST', /action rule/);
  await expectRefusal(set(Array(101).fill(rule.id)), 'INVALID_REQUEST', /rules.*100/);
  await expectRefusal(set([(await (await newCompany()).rule(forbid('x'))).id]), 'RULE_NOT_FOUND');
});

test.each([
  [{ family: 'call_script', source: '({ call }) => {' }, /^definition\.source: /],
  [
    {
      family: 'argument_text',
      tool: 'mail',
      operation: 'send',
      field: 'body',
      rule: { family: 'pattern', regex: '(', max: 0 },
    },
    /^definition\.rule\.regex: /,
  ],
])('an action rule that could never judge a call is refused too: %j', async (definition, detail) => {
  const company = await newCompany();
  await expectRefusal(company.post('/v1/rules', { name: 'Broken', definition }), 'INVALID_REQUEST', detail);
});

test('a member may save a version, but only an admin may move a label to it', async () => {
  const company = await newCompany();
  const rule = await company.rule(forbid('one'));
  const [member, admin] = [await newMember(company, 'member'), await newMember(company, 'admin')];
  const saved = await ok(member.post(`/v1/rules/${rule.id}/versions`, { definition: forbid('two') }));
  expect(saved.author.kind).toBe('user');
  await expectRefusal(member.put(`/v1/rules/${rule.id}/labels/live`, { version: 2 }), 'FORBIDDEN');
  expect(await ok(admin.put(`/v1/rules/${rule.id}/labels/live`, { version: 2 }))).toMatchObject({
    labels: { live: 2 },
  });
});

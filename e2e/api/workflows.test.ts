import { expect, test } from 'vitest';
import { expectRefusal, ok } from '../testing/client.ts';
import { type Company, newCompany } from '../testing/company.ts';
import { newFolder } from '../testing/folders.ts';
import { followRun, uploadSnapshot } from '../testing/runs.ts';
import { serve } from '../testing/serve.ts';
import { runWorkflow, testWorkflow } from '../testing/workflows.ts';

const AT = '/v1/workflows/greet';

function greeting(word: string, more = '') {
  const step = `  - id: say\n    run: echo '{"text":"${word}"}'\n    out: { text: text }\n${more}`;
  return { 'workflow.yaml': `name: greet\nsteps:\n${step}\noutputs: { text: say.text }\n` };
}

/** A case that the greeting is not "Oi", with the corrected workflow left in the folder. */
async function corrected(company: Company) {
  const folder = newFolder(greeting('Oi'));
  const wrong = await runWorkflow(company, folder.path, {});
  folder.write(greeting('Hello'));
  const right = await runWorkflow(company, folder.path, {});
  const rule = await company.rule({ family: 'forbid', phrases: ['oi'] });
  const request = {
    snapshot_id: right.snapshot_id,
    run_id: wrong.id,
    passing_run_id: right.id,
    expect: [{ kind: 'rule', ref: 'outputs.text', rule: rule.id }],
  };
  return { folder, wrong, right, request, kept: await ok(company.post(`${AT}/cases`, request)) };
}

test('publication is held to every stored case, whatever became of its file', async () => {
  const [company, stranger] = await Promise.all([newCompany(), newCompany()]);
  const { folder: made, wrong, right, request, kept } = await corrected(company);
  using folder = made;
  expect((await ok(company.post(`${AT}/cases`, request))).id).toBe(kept.id);
  await expectRefusal(company.post(`${AT}/cases`, { ...request, passing_run_id: wrong.id }), 'CASE_REFUSED');
  await expectRefusal(company.post(`${AT}/runs`, {}), 'CONFLICT');
  await expectRefusal(company.delete(`/v1/kept-checks/${kept.id}`), 'NOT_FOUND');

  const published = await testWorkflow(company, folder.path, {
    publish: true,
    baseline: { snapshot_id: wrong.snapshot_id },
  });
  expect(published).toMatchObject({ published: true, credits_charged: 1, cases: [{ change: 'fixed' }] });

  folder.write(greeting('Oi'));
  for (const content of [
    undefined,
    kept.content.replace('- oi', '- yo'),
    `${kept.content}retired: { reason: No }\n`,
  ]) {
    if (content) folder.write({ [kept.file]: content });
    const refused = await testWorkflow(company, folder.path, { publish: true });
    expect(refused).toMatchObject({ verdict: 'failed', published: false, credits_charged: 0 });
  }
  const started = await followRun(company, (await ok(company.post(`${AT}/runs`, {}))).id);
  expect(started).toMatchObject({ version_id: right.version_id, outputs: { text: 'Hello' } });
  await expectRefusal(company.post(`${AT}/runs`, { inputs: { name: 'Al' } }), 'INVALID_REQUEST');

  const version = await ok(company.get(`${AT}/versions/${right.version_id}`));
  expect(version).toMatchObject({ number: 2, is_published: true, previous_id: wrong.version_id });
  expect(version.files[0].text).toContain('Hello');
  expect(await company.list('/v1/workflows')).toMatchObject([{ version_count: 2, case_count: 1 }]);

  for (const path of ['', '/versions', `/versions/${right.version_id}`, '/cases', `/cases/${kept.id}`]) {
    await expectRefusal(stranger.get(AT + path), 'NOT_FOUND');
  }
  await expectRefusal(stranger.post(`${AT}/runs`, {}), 'NOT_FOUND');
  await expectRefusal(stranger.post(`${AT}/cases`, request), 'NOT_FOUND');
  await expectRefusal(stranger.put(`${AT}/cases/${kept.id}/retirement`, { reason: 'Mine' }), 'NOT_FOUND');
  await expectRefusal(stranger.delete(AT), 'NOT_FOUND');
  expect(await stranger.list('/v1/workflows')).toEqual([]);

  await ok(company.delete(AT));
  await expectRefusal(company.get(`${AT}/cases/${kept.id}`), 'NOT_FOUND');
});

test('a check may name a stored rule, and one that is missing is a mistake in the file', async () => {
  const company = await newCompany({ credits: 5 });
  using folder = newFolder(greeting('Oi you', '    checks: [{ rule: polite }]'));
  const { id } = await uploadSnapshot(company, folder.path);
  const start = company.post('/v1/runs', { kind: 'workflow', snapshot_id: id });
  await expectRefusal(start, 'CANNOT_RUN');
  expect((await start).body.detail).toMatch(/^workflow\.yaml:6: .*polite/);

  await company.rule({ family: 'forbid', phrases: ['oi'] }, { slug: 'polite' });
  const run = await runWorkflow(company, folder.path, {});
  expect(run).toMatchObject({ verdict: 'failed', outputs: {}, credits_charged: 1 });
  expect(run.steps[0].checks).toMatchObject([{ result: 'fail', passages: [{ quote: 'Oi' }] }]);
});

test("a script's real calls are recorded, and a connection for reading passes no write", async () => {
  const company = await newCompany();
  const methods: unknown[] = [];
  using crm = await serve(({ method }, response) => response.end(String(methods.push(method))));
  await ok(company.put('/v1/company/hosts/crm.example', { upstream_url: crm.url }));
  const step = (id: string) =>
    `  - { id: ${id}, run: node call.mjs, files: [call.mjs], uses: [${id}], out: { accepted: { list: boolean } } }`;
  using folder = newFolder({
    'workflow.yaml': `name: calls
connections: { reads: { service: crm.example, access: read }, writes: { service: crm.example } }
steps:\n${step('reads')}\n${step('writes')}`,
    'call.mjs': `const call = (method) => fetch('https://crm.example/notes', { method }).then(({ ok }) => ok, () => false);
      console.log(JSON.stringify({ accepted: [await call('GET'), await call('POST')] }));`,
  });
  const { steps } = await runWorkflow(company, folder.path, {});
  expect(steps).toMatchObject([
    { outputs: { accepted: [true, false] }, altered: [] },
    {
      outputs: { accepted: [true, true] },
      altered: [{ service: 'crm.example', operation: 'POST /notes', status: 200 }],
    },
  ]);
  expect(methods).toEqual(['GET', 'GET', 'POST']);
});

test('a real call with too large a body is refused with its limit, and one just under it is passed on', async () => {
  const company = await newCompany();
  using crm = await serve((_request, response, body) => response.end(String(body.length)));
  await ok(company.put('/v1/company/hosts/crm.example', { upstream_url: crm.url }));
  using folder = newFolder({
    'workflow.yaml': `name: large
connections: { crm: { service: crm.example } }
steps: [{ id: send, run: node send.mjs, files: [send.mjs], uses: [crm], out: { answers: { list: text } } }]`,
    'send.mjs': `const send = async (size) => (await fetch('https://crm.example/', { method: 'POST', body: 'a'.repeat(size) })).text();
console.log(JSON.stringify({ answers: [await send(3_700_000), await send(3_750_001)] }));`,
  });
  const { steps } = await runWorkflow(company, folder.path, {});
  expect(steps[0].outputs.answers).toEqual(['3700000', expect.stringContaining('3,750,000 bytes')]);
});

test('a script whose result is too large to store fails its step, and the run goes to its end', async () => {
  // In JSON each of these bytes weighs six.
  const run = 'head -c 4000000 /dev/zero > $RULEHOLD_OUTPUTS/file; head -c 2000000 /dev/zero';
  using folder = newFolder({ 'workflow.yaml': `name: flood\nsteps:\n  - id: flood\n    run: ${run}\n` });
  expect(await runWorkflow(await newCompany(), folder.path, {})).toMatchObject({
    state: 'completed',
    verdict: 'failed',
    summary: expect.stringContaining('limit on output'),
  });
});

test('a renamed workflow is held to the cases that it was published with', async () => {
  const company = await newCompany();
  const { folder: made, kept } = await corrected(company);
  using _ = made;
  const renamed = (word: string) => ({
    'workflow.yaml': greeting(word)['workflow.yaml'].replace('greet', 'hail'),
  });
  const copy = { [kept.file]: kept.content.replace('workflow: greet', 'workflow: hail') };
  using withCase = newFolder({ ...renamed('Hello'), ...copy });
  expect(await testWorkflow(company, withCase.path, { publish: true })).toMatchObject({ published: true });

  using withoutCase = newFolder(renamed('Oi'));
  const refused = await testWorkflow(company, withoutCase.path, { publish: true });
  expect(refused).toMatchObject({ published: false, cases: [{ id: kept.id, result: 'failed' }] });

  await ok(company.put(`/v1/workflows/hail/cases/${kept.id}/retirement`, { reason: 'Obsolete' }));
  expect((await testWorkflow(company, withCase.path)).cases).toEqual([]);
  expect((await ok(company.get(`${AT}/cases/${kept.id}`))).retired).toBeNull();
});

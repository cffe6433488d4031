import { join } from 'node:path';
import { RETRIES_BLINDLY, smallAgent } from '../../testing/agents.ts';
import { ok } from '../../testing/client.ts';
import type { Company } from '../../testing/company.ts';
import { followRun, uploadSnapshot } from '../../testing/runs.ts';
import { ROOT } from '../../testing/stack.ts';
import { filesIn, Project } from './project.ts';

const example = (name: string) => filesIn(join(ROOT, 'examples', name));
const confirmedIn = (run: any): string => run.problems.find(({ status }) => status === 'confirmed').id;

export async function checkAgent(company: Company) {
  const files = smallAgent(RETRIES_BLINDLY, 'argument', ['Refund $7.00 of payment pi_first01.']);
  const project = new Project(company, 'agent', files);
  const check = await project.run('check', '--fault', 'lost_reply');
  const [{ id }] = check.problems;
  const replay = await project.run('replay', id);
  await project.run('verify', id);
  await project.command(['keep', id]);
  await project.run('regression', 'run');
  await project.command(['plans', '--run', check.id]);
  await project.command(['export', '--run', replay.id, 'record']);
  const decision = { decision: 'adopted', group: 'calls' };
  await ok(company.put(`/v1/projects/${check.project_id}/suggestions/decisions`, decision));
  return { project, facts: { problem_id: id, recorded_run_id: replay.id } };
}

export async function checkApi(company: Company) {
  const project = new Project(company, 'api', {
    ...example('bookmarks-api'),
    '.rulehold/rules.toml': '[[rule]]\nid = "gone"\nfamily = "stays_deleted"\n',
  });
  const check = await project.run(
    'check',
    '--mode',
    'api',
    '--seconds',
    '600',
    '--at',
    'DELETE /bookmarks/{id}',
  );
  await project.command(['keep', confirmedIn(check)]);
  return { project, facts: { problem_id: confirmedIn(check) } };
}

export async function checkTests(company: Company) {
  const files = { 'package.json': { name: 'sums', scripts: { test: 'echo "1 + 1 is not 3"; exit 1' } } };
  const project = new Project(company, 'tests', files);
  const [{ id }] = (await project.run('check', '--mode', 'tests')).problems;
  await project.command(['keep', id]);
  return { project, facts: { problem_id: id } };
}

export async function checkWithRealModel(company: Company) {
  const project = new Project(company, 'sampled', example('goodwill-agent'));
  const check = async (...flags: string[]) =>
    confirmedIn(await project.run('check', '--samples', '4', ...flags));
  const commitment = await check('--mode', 'constraints', '--variation', 'urging_reply');
  const change = await check('--mode', 'model-change', '--new-model', 'hasty');
  for (const id of [commitment, change]) await project.command(['keep', id]);
  return { project, facts: { problem_id: commitment } };
}

/** A wrong run, its correction, a case and a publication. One more run is left waiting for a person. */
export async function correctWorkflow(company: Company) {
  const project = new Project(company, 'workflow', example('support-reply'));
  const untilAsked = async () => {
    const { id: snapshot_id } = await uploadSnapshot(company, project.path, 'workflow');
    const options = { inputs: { order: 'A-1', question: 'Where is my lamp?' } };
    const { id } = await ok(company.post('/v1/runs', { kind: 'workflow', snapshot_id, options }));
    return followRun(company, id, ({ state }) => state === 'waiting');
  };
  const untilSent = async () => {
    const { id, questions } = await untilAsked();
    await ok(company.post(`/v1/runs/${id}/replies`, { key: questions[0].key, reply: true }));
    return (await followRun(company, id)).id;
  };
  const wrongPrompt = project.read('draft.md');
  const wrong = await untilSent();
  project.write({ 'draft.md': wrongPrompt.replace(/^Offer a voucher.*\n/m, '') });
  const runs = ['--run', wrong, '--passing-run', await untilSent()];
  const rubric = ['--on', 'outputs.reply', '--rubric', 'The reply does not offer a voucher.'];
  await project.command(['case', 'new', 'workflow.yaml', ...runs, ...rubric]);
  await project.run('test', 'workflow.yaml');
  await project.command(['publish', 'workflow.yaml']);
  const waiting = await untilAsked();
  project.write({ 'draft.md': wrongPrompt });
  return { project, facts: { waiting_run_id: waiting.id } };
}

export async function runExperiment(company: Company) {
  const experiment = 'agent: { adapter: adapter.ts }\n';
  const project = new Project(company, 'experiment', {
    'adapter.ts': `export default async ({ task }: { task: string }) => {
  const body = JSON.stringify({ model: 'any', messages: [{ role: 'user', content: task }] });
  const answer = await fetch('https://api.openai.com/v1/chat/completions', { method: 'POST', body });
  return (await answer.json()).choices[0].message.content;
};
`,
    'evals/greets.csv': 'id,task,expected\nby-name,Greet Zoë.,"Hello, Zoë"\n',
    'experiments/greeting.yaml': experiment,
  });
  await project.run('exp', 'greeting', '--save-tape', 'experiments/tape.json');
  project.write({ 'experiments/greeting.yaml': `${experiment}tape: experiments/tape.json\n` });
  const { id } = await project.run('exp', 'greeting');
  await project.command(['export', '--run', id, 'record']);
  return { project, facts: { recorded_run_id: id } };
}

export async function workOnRules(company: Company) {
  const replies = 'id,output\nt-1,It left today.\nt-2,"We guarantee it, Zoë."\n';
  const project = new Project(company, 'rules', { 'replies.csv': replies });
  await project.command(['rules', 'pull']);
  await project.command(['batch', 'replies.csv', '--rule', 'no-guarantees'], 1);
  return { project, facts: {} };
}

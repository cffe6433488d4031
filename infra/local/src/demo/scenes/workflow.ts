import { runRoutes, type RunOutline } from '@rulehold/contracts/runs';
import { Snapshot } from '@rulehold/contracts/snapshots';
import { workflowRoutes } from '@rulehold/contracts/workflows';
import type { Api } from '../../call-api.ts';
import { ExampleProject, follow } from '../example-project.ts';
import type { Scene } from '../stage.ts';

const FILE = 'workflow.yaml';

/** Through the API, since the command would wait for the reply. */
async function runToQuestion(api: Api, project: ExampleProject, options: object): Promise<RunOutline> {
  const snapshot = Snapshot.parse(JSON.parse(await project.command('upload', '--project', project.name)));
  const body = { kind: 'workflow', snapshot_id: snapshot.id, options: { ...options } };
  const run = await follow(api, await api(runRoutes.startRun, { body }), ({ state }) => state === 'waiting');
  if (run.state !== 'waiting') throw new Error(`The workflow asked nothing: ${run.summary}`);
  return run;
}

async function reply(api: Api, { id, questions }: RunOutline, isApproved: boolean): Promise<void> {
  const body = { key: questions[0]?.key ?? '', reply: isApproved };
  await follow(api, await api(runRoutes.replyToRun, { params: { id }, body }));
}

export const workflow: Scene = (stage) =>
  ExampleProject.use(stage, 'refund-quote', async (project) => {
    const { api } = stage;
    const { name } = project;
    // Cases outlive their project, so an earlier try may have left one.
    const earlier = (await api(workflowRoutes.listWorkflows, {})).data.some((one) => one.name === name);
    if (earlier) await api(workflowRoutes.deleteWorkflow, { params: { name } });
    await project.edit(FILE, 'name: refund-quote', `name: ${name}`);

    const wrong = await runToQuestion(api, project, { inputs: { price: 60, is_damaged: true } });
    await reply(api, wrong, false);
    await project.edit('quote.mjs', 'fee = RESTOCKING_FEE', 'fee = item.is_damaged ? 0 : RESTOCKING_FEE');
    const right = await runToQuestion(api, project, { reuse: wrong.id });
    await reply(api, right, true);

    await api(workflowRoutes.createCase, {
      params: { name },
      body: {
        snapshot_id: right.snapshot_id,
        run_id: wrong.id,
        passing_run_id: right.id,
        title: 'A damaged item is refunded in full',
        expect: [{ kind: 'equals', ref: 'outputs.dollars', value: 60 }],
      },
    });
    await project.run('publish', FILE, '--project', name);
    await runToQuestion(api, project, { inputs: { price: 140, is_damaged: false } });
  });

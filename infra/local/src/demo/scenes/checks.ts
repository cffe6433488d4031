import { CheckResult } from '@rulehold/contracts/check-runs';
import { ExampleProject } from '../example-project.ts';
import type { Scene } from '../stage.ts';

const REFUND = 'stripe.refunds.create(refund';

/** Returns the id of the first problem. */
async function check(project: ExampleProject, ...flags: string[]): Promise<string> {
  const run = await project.run('check', ...flags, '--project', project.name);
  const [problem] = CheckResult.parse(run).problems;
  if (!problem) throw new Error(`The check found no problem: ${run.summary}`);
  return problem.id;
}

export const agentCheck: Scene = (stage) =>
  ExampleProject.use(stage, 'refund-agent', async (project) => {
    const problem = await check(project);
    await project.run('replay', problem);
    await project.edit('tools.js', REFUND, `${REFUND}, { idempotencyKey: fingerprint(refund) }`);
    await project.command('keep', problem);
    await project.run('verify', problem, '--project', project.name);
  });

export const apiCheck: Scene = (stage) =>
  ExampleProject.use(stage, 'bookmarks-api', async (project) => {
    // One operation, since the search is a single trial, which cannot give way to anyone.
    await check(project, '--mode', 'api', '--at', 'PATCH /bookmarks/{id}');
  });

import { ExampleProject } from '../example-project.ts';
import type { Scene } from '../stage.ts';

export const experiment: Scene = (stage) =>
  ExampleProject.use(stage, 'returns-desk', async (project) => {
    await project.run('exp', 'tone', '--project', project.name);
    await project.edit('agent.js', 'See our returns page.', 'You have 30 days.');
    await project.run('exp', 'tone', '--project', project.name);
  });

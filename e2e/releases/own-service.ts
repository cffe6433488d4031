import { freePort } from '@rulehold/local';
import { runnerPart } from '../drills/rig/parts.ts';
import { newDeployment } from '../testing/deployment.ts';
import { newFolder } from '../testing/folders.ts';
import { startServer } from '../testing/servers.ts';

export type OwnService = Awaited<ReturnType<typeof startOwnService>>;

/** An API, a worker and a runner with their own database, queues, stored files and secrets. */
export async function startOwnService(secrets: object, fill?: (ownerUrl: string) => unknown) {
  await using owned = new AsyncDisposableStack();
  const deployment = owned.use(await newDeployment(fill));
  const storage = owned.use(newFolder());
  const port = String(await freePort());
  const url = `http://127.0.0.1:${port}`;
  const settings = {
    ...deployment.settings,
    ...secrets,
    RULEHOLD_API_URL: url,
    RULEHOLD_STORAGE_DIR: storage.path,
  };
  owned.use(await startServer('api', { ...settings, PORT: port }));
  await owned.use(runnerPart(url, owned.use(newFolder()).path)).start();
  owned.use(await startServer('worker', settings));
  const kept = owned.move();
  return { url, settings, deployment, storage, [Symbol.asyncDispose]: () => kept.disposeAsync() };
}

import { once } from 'node:events';
import { parentPort, workerData } from 'node:worker_threads';
import { Load } from '../../drills/rig/load.ts';

// A thread of its own, so that the flood's answers do not queue in front of the one that is being timed.
// One message starts a flood, and the next ends it and is answered with its results a second.
const port = parentPort!;
for (let firstNumber = 0; ; firstNumber += 1_000_000) {
  await once(port, 'message');
  await using load = new Load({ ...workerData, firstNumber });
  await load.until(200);
  port.postMessage('flooding');
  const [started, before] = [performance.now(), load.validationIds.size];
  await once(port, 'message');
  const rate = (1000 * (load.validationIds.size - before)) / (performance.now() - started);
  await load.finish();
  port.postMessage(rate);
}

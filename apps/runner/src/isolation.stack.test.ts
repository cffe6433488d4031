import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { localSandbox, runLocalCommand, runLocalTrial, withLocalCell } from './testing/local-trials.ts';
import { processesMarked } from './testing/processes.ts';

function canary() {
  const folder = mkdtempSync(join(tmpdir(), 'rulehold-canary-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  chmodSync(folder, 0o755);
  writeFileSync(join(folder, 'canary'), 'private', { mode: 0o644 });
  return { folder, file: join(folder, 'canary') };
}

describe('a trial', () => {
  it("sees no file of the machine's, and no layer of the runner's", async () => {
    const { folder } = (await localSandbox()).layers;
    const ran = await runLocalCommand({}, `ls -d ${canary().file} ${folder} /layers /keeper`);
    expect([ran.stdout, ran.stderr.match(/No such file/g)?.length]).toEqual(['', 4]);
  });

  it('cannot reach a listener on the machine', async () => {
    let visits = 0;
    const listener = createServer((socket) => socket.end(String(++visits))).listen(0, '127.0.0.1');
    onTestFinished(() => void listener.close());
    await once(listener, 'listening');
    const { port } = listener.address() as AddressInfo;
    const script = `net.connect(${port}, '127.0.0.1').on('error', (error) => console.log(error.code))`;
    expect((await runLocalCommand({}, `node -e "${script}"`)).stdout).toBe('ECONNREFUSED\n');
    expect(visits).toBe(0);
  });

  it("inherits none of the runner's variables or descriptors", async () => {
    process.env.RULEHOLD_TEST_CANARY = 'private';
    onTestFinished(() => {
      delete process.env.RULEHOLD_TEST_CANARY;
    });
    const { stdout: variables } = await runLocalCommand({}, 'env');
    expect(variables).toContain('PATH=');
    expect(variables).not.toContain('RULEHOLD');
    // The fourth is the folder that `ls` is reading.
    expect((await runLocalCommand({}, 'exec ls /proc/self/fd')).stdout).toBe('0\n1\n2\n3\n');
  });

  it('has no capabilities, is filtered, and cannot make namespaces of its own', async () => {
    const { stdout } = await runLocalCommand(
      {},
      'cat /proc/self/status; unshare --user true || echo refused',
    );
    expect(stdout).toMatch(/CapEff:\s+0+\n[^]*NoNewPrivs:\s+1\n[^]*Seccomp:\s+2\n[^]*refused\n/);
  });

  it('is never root on the machine', async () => {
    const mark = randomUUID();
    await withLocalCell({}, async (cell) => {
      cell.start({ command: `sleep 100000; echo ${mark}` });
      await expect.poll(() => processesMarked(mark).length).toBeGreaterThan(0);
      expect(processesMarked(mark).map(({ uid }) => uid)).not.toContain(0);
    });
  });

  it('can write only to its own disk, which the next trial does not see', async () => {
    const project = { files: { 'a.txt': 'first' } };
    const places = '/project /tmp $HOME /dev/shm / /dev /etc /rulehold/kit';
    const tried = `echo second > a.txt; for place in ${places}; do touch $place/left && echo $place; done`;
    expect((await runLocalCommand(project, tried)).stdout).toBe('/project\n/tmp\n/rulehold/home\n/dev/shm\n');
    const next = await runLocalCommand(project, `cat a.txt; for place in ${places}; do ls $place/left; done`);
    expect(next.stdout).toBe('first');
  });

  it('cannot have the runner follow a link when files are collected', async () => {
    const { folder, file } = canary();
    const command = `mkdir out; ln -s ${file} out/file; ln -s ${folder} linked; mkfifo out/pipe`;
    const collect = ['out', 'out/file', 'out/pipe', 'linked', 'linked/canary'];
    const result = await runLocalTrial({}, { work: { kind: 'command', command, collect } });
    expect(result.output).toMatchObject({ code: 0, files: [] });
  });

  it('leaves no process, however early it is killed', async () => {
    const mark = randomUUID();
    await withLocalCell({}, async (cell) => {
      for (let delayMs = 0; delayMs < 20; delayMs += 1) {
        const started = cell.start({ command: `sleep 100000; echo ${mark}` });
        await new Promise((resolve) => setTimeout(resolve, delayMs));
        expect((await started.kill('crash')).ended_by).toBe('crash');
      }
      await expect.poll(() => processesMarked(mark)).toEqual([]);
    });
  });
});

import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { ROOT } from '../testing/stack.ts';

const CHART = join(ROOT, 'helm/rulehold');
const PARTS = ['api', 'worker', 'web', 'runner', 'migrate'];
const REQUIRED = [
  'image.registry=registry.example.com/rulehold',
  'webUrl=https://app.example.com',
  'apiUrl=https://api.example.com',
  'mailFrom=rulehold@example.com',
  'storage.bucket=blobs',
].flatMap((value) => ['--set', value]);

const helm = (...args) => execFileSync('helm', args, { encoding: 'utf8', stdio: 'pipe' });
const render = (...args) => helm('template', 'demo', CHART, '--kube-version=1.33.0', ...args);
const rendered = render(...REQUIRED, '--set-json', 'settings={"RULEHOLD_BIG":2000000,"SHARE":0.25}');
const parse = (yaml) => parseAllDocuments(yaml).map((document) => document.toJS());
const objects = parse(rendered);
const find = (kind, part, among = objects) =>
  among.find((object) => object?.kind === kind && object.metadata.name === `demo-${part}`);
const podOf = (part, among = objects) =>
  find(part === 'migrate' ? 'Job' : 'Deployment', part, among).spec.template.spec;

test('the chart passes helm lint', () => {
  expect(helm('lint', '--strict', '--kube-version=1.33.0', CHART, ...REQUIRED)).toContain(
    '0 chart(s) failed',
  );
});

test("what it renders fits Kubernetes' schemas, and a misspelt field would not", () => {
  const folder = mkdtempSync(join(tmpdir(), 'chart-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const validate = (yaml) => {
    writeFileSync(join(folder, 'all.yaml'), yaml);
    const args = [
      'tool',
      'run',
      'kubernetes-validate==1.37.0',
      '--strict',
      '-k',
      '1.33',
      join(folder, 'all.yaml'),
    ];
    const { status, stdout, stderr } = spawnSync('uv', args, { encoding: 'utf8' });
    return { status, output: stdout + stderr };
  };
  const { status, output } = validate(rendered);
  expect(status, output).toBe(0);
  expect(output.match(/passed for resource/g)).toHaveLength(objects.filter(Boolean).length);
  expect(validate(rendered.replace('runAsNonRoot', 'runAsNoneRoot')).status).not.toBe(0);
});

test('missing, misspelt and local-only values are refused', () => {
  expect(() => render()).toThrow(/webUrl/);
  expect(() => render(...REQUIRED, '--set', 'worker.replica=3')).toThrow(/replica/);
  expect(() => render(...REQUIRED, '--set', 'settings.RULEHOLD_ENV=local')).toThrow(/RULEHOLD_ENV/);
});

test.each(PARTS)('%s runs locked down', (part) => {
  expect(podOf(part)).toMatchObject({
    automountServiceAccountToken: false,
    securityContext: { runAsNonRoot: true },
    containers: [{ securityContext: { readOnlyRootFilesystem: true, capabilities: { drop: ['ALL'] } } }],
  });
});

test('each part is given its own secrets only, and runners can reach none of the stores', () => {
  const secretsOf = (part) =>
    [...new Set(JSON.stringify(podOf(part)).match(/rulehold-(app|owner|runner)/g))].sort();
  expect(secretsOf('runner')).toEqual(['rulehold-runner']);
  expect(secretsOf('worker')).toEqual(['rulehold-app']);
  expect(secretsOf('api')).toEqual(['rulehold-app', 'rulehold-runner']);
  expect(secretsOf('web')).toEqual([]);
  expect(podOf('runner')).toMatchObject({
    runtimeClassName: 'kata',
    nodeSelector: { 'rulehold/pool': 'runners' },
  });
  const { egress, ingress } = find('NetworkPolicy', 'runner').spec;
  expect(egress.flatMap(({ ports }) => ports.map(({ port }) => port))).toEqual([53, 53, 4000, 443]);
  expect(ingress).toBeUndefined();
});

test('workers and runners scale on what waits for them', () => {
  const metricOf = (part) => find('HorizontalPodAutoscaler', part).spec.metrics.at(-1).external.metric.name;
  expect([metricOf('worker'), metricOf('runner')]).toEqual([
    'rulehold_queue_waiting',
    'rulehold_trials_waiting',
  ]);
});

test('runners are privileged only if asked, then with no user namespace, and never get the cloud identity', () => {
  expect(rendered).not.toContain('privileged');
  expect(podOf('runner').hostUsers).toBe(false);

  const changed = parse(render(...REQUIRED, '--set', 'runner.privileged=true,serviceAccountName=blobs'));
  const having = (has) => PARTS.filter((part) => has(podOf(part, changed)));
  expect(having((pod) => pod.containers[0].securityContext.privileged)).toEqual(['runner']);
  expect(having((pod) => 'hostUsers' in pod)).toEqual([]);
  expect(having((pod) => pod.serviceAccountName === 'blobs')).toEqual(['api', 'worker']);
});

test('numbers among the settings keep their digits', () => {
  expect(podOf('api').containers[0].env).toContainEqual({ name: 'RULEHOLD_BIG', value: '2000000' });
  expect(podOf('api').containers[0].env).toContainEqual({ name: 'SHARE', value: '0.25' });
});

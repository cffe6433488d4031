import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { ok } from '../testing/client.ts';
import { companyAt, newDeployment } from '../testing/deployment.ts';
import { eventually } from '../testing/eventually.ts';
import { failing, startModel } from '../testing/model.ts';
import { serve } from '../testing/serve.ts';
import { startServer } from '../testing/servers.ts';
import { ROOT } from '../testing/stack.ts';

const TRACE_ID = '4bf92f3577b34da6a3ce929d0e0e4736';
const PRIVATE = 'zebracorn';
const MONITORING = [
  'infra/monitoring/alerts.yaml',
  'infra/monitoring/dashboard.json',
  'helm/rulehold/values.yaml',
];

const received = [];
let logs;
let validationId;

const attributesOf = ({ attributes }) =>
  Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]]));

const spans = () =>
  received
    .flatMap(({ resourceSpans = [] }) => resourceSpans)
    .flatMap(({ resource, scopeSpans }) =>
      scopeSpans
        .flatMap((scope) => scope.spans)
        .map((span) => ({ ...span, service: attributesOf(resource)['service.name'] })),
    );

/** As the collector names them for Prometheus. */
function metricNames() {
  const metrics = received
    .flatMap(({ resourceMetrics = [] }) => resourceMetrics)
    .flatMap(({ scopeMetrics }) => scopeMetrics.flatMap((scope) => scope.metrics));
  return new Set(
    metrics.flatMap(({ name, unit, sum, histogram }) => {
      const base = name.replaceAll('.', '_') + (unit === 's' ? '_seconds' : '');
      if (histogram) return [`${base}_bucket`, `${base}_count`];
      return sum?.isMonotonic ? `${base}_total` : base;
    }),
  );
}

beforeAll(async () => {
  using collector = await serve((_, response, body) => {
    received.push(JSON.parse(body));
    response.end('{}');
  });
  using model = await startModel(failing(/zebracorn/));
  await using deployment = await newDeployment();
  const settings = {
    ...deployment.settings,
    OTEL_EXPORTER_OTLP_ENDPOINT: collector.url,
    OTEL_METRIC_EXPORT_INTERVAL: '2000',
  };
  await using api = await startServer('api', settings);
  await using worker = await startServer('worker', settings);

  const { client } = await companyAt(api.url);
  await ok(client.put('/v1/company/model', model.settings));
  const rule = await ok(
    client.post('/v1/rules', {
      name: 'Plain',
      definition: { family: 'judged', sentence: 'Names no animal.' },
    }),
  );
  const request = {
    rule: rule.id,
    output: `A ${PRIVATE} is on its way.`,
    input: PRIVATE,
    timeout_ms: 120_000,
  };
  const traceparent = `00-${TRACE_ID}-00f067aa0ba902b7-01`;
  validationId = (
    await ok(client.post('/v1/critiques', request, { traceparent, tracestate: `a=${PRIVATE}` }))
  ).validation_id;
  await client.get(`/v1/rules/${PRIVATE}?${PRIVATE}`);
  for (const name of ['rulehold_ledger_faults', 'rulehold_mails_total'])
    await eventually(`${name} is exported`, () => metricNames().has(name));
  // A process that stops sends what it has left.
  await Promise.all([api.stop(), worker.stop()]);
  logs = api.output() + worker.output();
});

test('one trace follows a critique from HTTP through SQL, the queue and the worker to the model', () => {
  const trace = spans().filter(({ traceId }) => traceId === TRACE_ID);
  const request = trace.find(({ name }) => name === 'POST /v1/critiques');
  expect(attributesOf(request)['rulehold.validation_id']).toBe(validationId);
  expect(trace.map(({ service, name }) => `${service}: ${name}`)).toEqual(
    expect.arrayContaining([
      'rulehold-api: sql batch',
      'rulehold-worker: critique',
      'rulehold-worker: model call',
      'rulehold-worker: sql batch',
    ]),
  );
  const ids = trace.map(({ spanId }) => spanId);
  expect(trace.filter(({ parentSpanId }) => !ids.includes(parentSpanId))).toEqual([request]);
});

test("the request's log line carries the trace's id", () => {
  const lines = logs
    .split('\n')
    .filter((line) => line.startsWith('{'))
    .map((line) => JSON.parse(line));
  expect(lines).toContainEqual(expect.objectContaining({ route: '/v1/critiques', trace_id: TRACE_ID }));
});

test("the customer's text is in no span, metric or log line", () => {
  expect(spans().length).toBeGreaterThan(5);
  expect(JSON.stringify(received) + logs).not.toContain(PRIVATE);
});

test('the alerts, the dashboard and the chart name only metrics that are exported', () => {
  const text = MONITORING.map((file) => readFileSync(join(ROOT, file), 'utf8')).join('\n');
  const named = new Set(text.match(/\b(rulehold|http_server)_\w+/g));
  expect(named.size).toBeGreaterThan(8);
  expect([...named].filter((name) => !metricNames().has(name))).toEqual([]);
});

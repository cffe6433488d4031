import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { composeServices } from '../testing/compose.ts';

const services = composeServices();

test('there is no default secret to start on', () => {
  expect(() => composeServices({})).toThrow(/required variable/);
});

test.each(['api', 'worker', 'web', 'runner', 'migrate'])(
  '%s is built from a stage that exists, and locked down',
  (name) => {
    const { build, read_only: isReadOnly, cap_drop: dropped } = services[name];
    expect(readFileSync(join(build.context, build.dockerfile), 'utf8')).toContain(
      `FROM base AS ${build.target}\n`,
    );
    expect([isReadOnly, dropped]).toEqual([true, ['ALL']]);
  },
);

test('the runner has only its token, and shares a network with nothing but the API', () => {
  expect(Object.keys(services.runner.environment).sort()).toEqual([
    'RULEHOLD_API_URL',
    'RULEHOLD_RUNNER_TOKEN',
  ]);
  expect(Object.keys(services.runner.networks)).toEqual(['runners']);
  expect(
    Object.keys(services)
      .filter((name) => 'runners' in services[name].networks)
      .sort(),
  ).toEqual(['api', 'runner']);
});

test("only the API has the operator's key, and only it and the runner have the runners' token", () => {
  const having = (variable) => Object.keys(services).filter((name) => services[name].environment?.[variable]);
  expect(having('RULEHOLD_OPERATOR_KEY')).toEqual(['api']);
  expect(having('RULEHOLD_RUNNER_TOKEN').sort()).toEqual(['api', 'runner']);
});

test('every published port is on loopback', () => {
  const hosts = Object.values(services).flatMap(({ ports = [] }) => ports.map((port) => port.host_ip));
  expect(new Set(hosts)).toEqual(new Set(['127.0.0.1']));
});

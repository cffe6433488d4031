import { ApiRule } from '@rulehold/contracts/api-sequences';
import { Api, search, show } from '@rulehold/sequences';
import { usualApiRules } from '@rulehold/suggestions';
import { expect, test } from 'vitest';
import { type Client, ok, withKey } from '../testing/client.ts';
import { newCompany } from '../testing/company.ts';
import { newDeployment } from '../testing/deployment.ts';
import { httpTarget } from '../testing/http-target.ts';
import { newMember } from '../testing/people.ts';
import { serve } from '../testing/serve.ts';
import { startServer } from '../testing/servers.ts';
import { stack } from '../testing/stack.ts';
import { stripe } from '../testing/stripe.ts';

/**
 * Only what is listed is sent. That leaves out whatever makes the server call an address of the caller's (models,
 * Guard's proxy, allowed hosts, runs, invitations), and whatever ends the company, its key or a session.
 */
const AREAS = {
  rules: /^\w+ \/v1\/(rules|rule-sets)\b/,
  critiques: /^\w+ \/v1\/(critiques|playground|validations|disputes)\b|^POST \/v1\/(rules|rule-sets)$/,
  projects:
    /^\w+ \/v1\/(projects|example-projects|blobs|snapshots|run-quotes|check-quotes|problems|kept-checks)\b|^GET \/v1\/(runs|trials|workflows)\b/,
  company: /^\w+ \/v1\/(credits\b|company$|company\/(keys|audit-log)$)/,
};
const SECONDS = Number(process.env.RULEHOLD_SEARCH_SECONDS ?? 120);
const RULES = usualApiRules().map(({ definition }) => ApiRule.parse({ id: definition.family, definition }));

/** Gives what was found. `fixed` holds the only ordinary value of the fields that have these names. */
async function sweep(origin: string, caller: Client, chosen: RegExp, fixed: Record<string, unknown> = {}) {
  const description = JSON.stringify(await ok(caller.get('/v1/openapi.json')), (name, value) =>
    Object.hasOwn(fixed, name) && value?.type ? { ...value, const: fixed[name] } : value,
  );
  const api = new Api(JSON.parse(description));
  const target = httpTarget(origin, caller.headers);
  const skip = api.operations.map(({ name }) => name).filter((name) => !chosen.test(name));
  const scope = { rules: RULES, skip, seed: 1, seconds: SECONDS, at: null, shrinks: true };
  const result = await search(api, target, { ...scope, sign_in: null, workloads: [] });

  const { coverage, requests, cut_short_by: limit } = result;
  const reached = coverage.filter(({ accepted }) => accepted > 0);
  console.log(
    `${requests} requests reached ${reached.length} of ${coverage.length} operations; limit: ${limit}`,
  );
  const found: string[] = [];
  for (const { breach, sequence } of result.findings) {
    const { curl } = await show(sequence, [], api, target);
    found.push(
      [breach.summary, breach.seen, curl.replaceAll(/ -H '(authorization|cookie): [^']*'/g, '')].join('\n'),
    );
  }
  expect(reached).not.toEqual([]);
  return found;
}

test.concurrent.each(Object.entries(AREAS))(
  "request sequences break no rule of Rulehold's own API: %s",
  async (_, chosen) => {
    expect(await sweep(stack().api_url, await newCompany({ credits: 1_000_000 }), chosen)).toEqual([]);
  },
);

test.concurrent("nor of Guard's settings, which call no upstream", async () => {
  let calls = 0;
  using upstream = await serve((_, response) => response.end(String(++calls)));
  const admin = await newMember(await newCompany(), 'admin');
  expect(await sweep(stack().api_url, admin, /^\w+ \/v1\/guard\//, { upstream_url: upstream.url })).toEqual(
    [],
  );
  expect(calls).toBe(0);
});

test.concurrent('nor of billing, on the Stripe simulator', async () => {
  // Throws unless the stack has the simulator in the place of Stripe.
  stripe();
  const admin = await newMember(await newCompany(), 'admin');
  const [pack] = (await ok(admin.get('/v1/billing/packs'))).data;
  expect(
    await sweep(stack().api_url, admin, /^\w+ \/v1\/billing\/(?!stripe-webhook)/, { pack: pack.id }),
  ).toEqual([]);
});

test.concurrent("nor of the staff's, on a database of its own that no worker sends mail from", async () => {
  await using deployment = await newDeployment();
  await using api = await startServer('api', deployment.settings);
  expect(await sweep(api.url, withKey(stack().operator_key, api.url), /^\w+ \/v1\/staff\//)).toEqual([]);
});

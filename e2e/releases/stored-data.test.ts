import { Database } from '@rulehold/db';
import { Sealer } from '@rulehold/sealing';
import { URI } from 'otpauth';
import { beforeAll, describe, expect, test } from 'vitest';
import { reseal } from '../../infra/keys/src/reseal.ts';
import { expectExactBooks } from '../testing/books.ts';
import { cli, cliRun } from '../testing/cli.ts';
import { Client, expectRefusal, ok, withKey } from '../testing/client.ts';
import { Company } from '../testing/company.ts';
import { stackSettings } from '../testing/database.ts';
import { Person } from '../testing/people.ts';
import { followRun, runToEnd } from '../testing/runs.ts';
import { stack } from '../testing/stack.ts';
import { migrationChecksums } from './migration-checksums.ts';
import type { OwnService } from './own-service.ts';
import { checkOut, restore, withoutPorts } from './restore.ts';
import { SavedRelease } from './saved-release.ts';
import { startCompanyModel, startShop } from './stand-ins.ts';

test.each(SavedRelease.all())(
  'the migrations of $version are unedited, and later ones follow them',
  (release) => {
    const released = Object.entries(release.json('migrations.json'));
    expect(Object.entries(migrationChecksums()).slice(0, released.length)).toEqual(released);
  },
);

// One story on one restored service: it is read first, and then used.
describe.each(SavedRelease.all())('after an upgrade from $version', (release) => {
  const facts = release.json('facts.json');
  const { projects } = facts;
  let service: OwnService;
  let answers: Record<string, any>;
  let company: Company;
  let admin: Client;
  let staff: Client;

  beforeAll(async () => {
    ({ service, answers } = await restore(release));
    const { id, key, cookie } = facts.company;
    company = Object.assign(new Company(id, key, ''), { origin: service.url });
    admin = new Client({ cookie, origin: stack().web_url, 'rulehold-company': id }, service.url);
    staff = withKey(stack().operator_key, service.url);
    return () => service[Symbol.asyncDispose]();
  });

  const at = ({ path }: { path: string }) => ({ cwd: path, env: { RULEHOLD_URL: service.url } });

  describe('the database', () => {
    test('gives every answer that it gave before', async () => {
      expect(answers).not.toEqual({});
      for (const [address, saved] of Object.entries(answers)) {
        const { text } = await (address.startsWith('/v1/staff/') ? staff : admin).get(address);
        const today = JSON.parse(withoutPorts(text));
        // What the staff read is added to the audit log.
        if (address.includes('/audit-log')) {
          today.data = today.data.filter(({ id }) => saved.data.some((entry) => entry.id === id));
        }
        expect.soft(today, address).toMatchObject(saved);
      }
    });

    test('knows its passwords, second factors and revoked keys', async () => {
      const { email, password, totp_uri } = facts.member;
      const member = new Person(email, service.url);
      expect(await ok(member.signIn(password))).toMatchObject({ needs_code: true });
      // The service also takes the codes just before and after, so this one may be late.
      await ok(member.post('/v1/auth/code', { code: URI.parse(totp_uri).generate() }));
      await ok(member.actIn(company.id).get('/v1/rules'));
      await expectRefusal(withKey(facts.company.revoked_key, service.url).get('/v1/credits'), 'INVALID_KEY');
    });

    test("opens its sealed passages, the model's key and a host's secrets", async () => {
      const { request, answer } = facts.critique;
      const { output, input } = request;
      const compared = staff.post(`/v1/staff/validations/${answer.validation_id}/compare`, { output, input });
      expect(await ok(compared)).toMatchObject({
        same_output: true,
        same_input: true,
        passages: answer.passages,
      });

      const keys = `next:${'0123456789abcdef'.repeat(3)},${facts.secrets.RULEHOLD_SEALING_KEYS}`;
      const settings = stackSettings({ ...service.settings, RULEHOLD_SEALING_KEYS: keys });
      const database = new Database(settings);
      const tally = await reseal(database, new Sealer(settings)).finally(() => database.close());
      expect(tally).toEqual({ resealed: 2, unopened: 0 });
    });

    test('repeats a paid answer for free, and goes on with its loop', async () => {
      using model = await startCompanyModel();
      await ok(company.put('/v1/company/model', model.settings));
      const { request, headers, answer } = facts.critique;
      const { available } = await company.credits();
      expect(await ok(company.critique(request, headers))).toMatchObject(answer);
      expect(await ok(company.critique({ ...request, output: 'We guarantee Friday.' }))).toMatchObject({
        quote: 'We guarantee',
        version_id: answer.version_id,
        attempt: 2,
        credits_left: available - 1,
      });
    });

    test('lets Guard remember a refund, and pass one that waited', async () => {
      using shop = await startShop();
      const { route_id: id, approval_id: approval } = facts.guard;
      const { proxy_url: url } = await ok(
        company.patch(`/v1/guard/routes/${id}`, { upstream_url: shop.url }),
      );
      const agent = new Client({ 'rulehold-key': company.key, authorization: 'Bearer shop-credential' }, url);
      await ok(admin.put(`/v1/guard/approvals/${approval}/answer`, { state: 'approved' }));
      await ok(agent.post('/orders/A-3/refunds', { amount: 80 }));
      await expectRefusal(agent.post('/orders/A-1/refunds', { amount: 6 }), 'GUARD_REFUSED', /Shop rule 2/);
    });

    test.each(['agent', 'api', 'sampled'])(
      'replays the problem of the %s check, step for step',
      async (name) => {
        const run = await runToEnd(company, {
          kind: 'replay',
          options: { problem_id: projects[name].problem_id },
        });
        expect(run.outcome, run.summary).toBe('exact');
      },
    );

    test('finishes the workflow that was waiting for a person', async () => {
      const id = projects.workflow.waiting_run_id;
      const [{ key }] = answers[`/v1/runs/${id}`].questions;
      await ok(company.post(`/v1/runs/${id}/replies`, { key, reply: true }));
      expect((await followRun(company, id)).outputs).toEqual({
        reply: 'Your lamp arrives in 2 days.',
        sent: true,
      });
    });
  });

  describe("the files in users' folders", () => {
    test.each(['agent', 'api', 'tests'])('a kept check of the %s check finds its problem', async (name) => {
      using folder = checkOut(release, name);
      const { run } = await cliRun(company, ['regression', 'run'], at(folder));
      expect(run.kept_checks, run.summary).toMatchObject([{ outcome: 'still_happens' }]);
    });

    test('a case finds its mistake in its recording, for free', async () => {
      using folder = checkOut(release, 'workflow');
      const { run } = await cliRun(company, ['test', 'workflow.yaml'], at(folder));
      expect(run).toMatchObject({
        credits_charged: 0,
        cases: [{ result: 'failed', misses: [{ passages: [{ quote: 'Here is a voucher.' }] }] }],
      });
    });

    test("an experiment's trial is carried, and its tape answers a new one", async () => {
      using folder = checkOut(release, 'experiment');
      const slots = async (...flags: string[]) =>
        (await cliRun(company, ['exp', 'greeting', ...flags], at(folder))).run.slots;
      expect(await slots()).toMatchObject([{ state: 'passed', carried: true }]);
      expect(await slots('--rerun', 'all')).toMatchObject([{ state: 'passed', carried: false }]);
    });

    test.each(['agent', 'experiment'])('the record of the %s is whole and unedited', async (name) => {
      using folder = checkOut(release, name);
      const { stdout } = await cli(null, ['show', '--record', 'record', '--json'], at(folder));
      expect(JSON.parse(withoutPorts(stdout))).toMatchObject({
        ...answers[`/v1/runs/${projects[name].recorded_run_id}`],
        record: { edited: false, invalid: [] },
      });
    });

    test('pulled rules equal the stored ones, and a journal spares its rows', async () => {
      using folder = checkOut(release, 'rules');
      const { data } = JSON.parse((await cli(company, ['rules', 'diff', '--json'], at(folder))).stdout);
      expect(new Set(data.map(({ state }) => state))).toEqual(new Set(['same']));
      const dry = await cli(
        company,
        ['batch', 'replies.csv', '--rule', 'no-guarantees', '--dry'],
        at(folder),
      );
      expect(dry.stdout).toMatch(/\b0 critiques.*\b2 rows/);
    });
  });

  test('the books are exact at the end', async () => {
    await expectExactBooks(company.id, service.deployment.sql);
    const { available, held } = await company.credits();
    const entries = await company.list('/v1/credits/ledger');
    expect(entries.reduce((sum, { amount }) => sum + amount, 0)).toBe(available + held);
  });
});

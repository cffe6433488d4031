import { isActionRule } from '@rulehold/contracts/action-rules';
import {
  MAX_EXAMPLES,
  type Example,
  type ExampleImport,
  type NewExample,
} from '@rulehold/contracts/examples';
import type { Page, PageQuery } from '@rulehold/contracts/paging';
import { notFound, Refusal } from '@rulehold/contracts/refusal';
import {
  after,
  type Database,
  lockName,
  newestFirst,
  newId,
  paged,
  type RuleExample,
  type Transaction,
} from '@rulehold/db';
import type { Rules } from '@rulehold/rulebook';
import { sha256 } from '@rulehold/sealing';

/** Outputs marked pass or fail. They belong to a rule, and so to all its versions. */
export class Examples {
  readonly #database: Database;
  readonly #rules: Rules;

  constructor(database: Database, rules: Rules) {
    this.#database = database;
    this.#rules = rules;
  }

  async list(companyId: string, reference: string, query: PageQuery): Promise<Page<Example>> {
    const { id: ruleId } = await this.#rules.get(companyId, reference);
    const rows = await this.#database.inCompany(companyId, async (tx) =>
      tx.ruleExample.findMany({ where: { companyId, ruleId, ...after(query) }, ...newestFirst(query) }),
    );
    return paged(rows, query, toExample);
  }

  async all(companyId: string, ruleId: string): Promise<Example[]> {
    const rows = await this.#database.inCompany(companyId, async (tx) =>
      tx.ruleExample.findMany({ where: { companyId, ruleId }, orderBy: { id: 'asc' } }),
    );
    return rows.map(toExample);
  }

  async add(companyId: string, reference: string, example: NewExample): Promise<Example> {
    const ruleId = await this.#outputRuleId(companyId, reference);
    return this.#database.inCompany(companyId, async (tx) => {
      await store(tx, companyId, ruleId, [example]);
      const where = { companyId, ruleId, digest: digestOf(example) };
      return toExample(await tx.ruleExample.findFirstOrThrow({ where }));
    });
  }

  /** All or none. */
  async addMany(companyId: string, reference: string, examples: NewExample[]): Promise<ExampleImport> {
    const ruleId = await this.#outputRuleId(companyId, reference);
    const added = await this.#database.inCompany(companyId, async (tx) =>
      store(tx, companyId, ruleId, examples),
    );
    return { added, updated: examples.length - added };
  }

  async remove(companyId: string, reference: string, id: string): Promise<void> {
    const { id: ruleId } = await this.#rules.get(companyId, reference);
    const { count } = await this.#database.inCompany(companyId, async (tx) =>
      tx.ruleExample.deleteMany({ where: { companyId, ruleId, id } }),
    );
    if (count === 0) throw notFound('example', id);
  }

  async #outputRuleId(companyId: string, reference: string): Promise<string> {
    const { id, definition } = await this.#rules.get(companyId, reference);
    if (!isActionRule(definition)) return id;
    throw new Refusal(
      'INVALID_REQUEST',
      'This rule reads a recording, not an output, so it takes no examples.',
    );
  }
}

/** Returns how many were new. One with a known output and input only changes the mark and the note. */
async function store(
  tx: Transaction,
  companyId: string,
  ruleId: string,
  examples: NewExample[],
): Promise<number> {
  // Two imports at once must not both find room.
  await lockName(tx, `examples:${ruleId}`);
  const stored = await tx.ruleExample.findMany({ where: { companyId, ruleId }, select: { digest: true } });
  const known = new Set(stored.map(({ digest }) => digest));
  const given = [...new Map(examples.map((example) => [digestOf(example), example]))];
  const fresh = given.filter(([digest]) => !known.has(digest));
  if (known.size + fresh.length > MAX_EXAMPLES) {
    throw new Refusal(
      'TOO_LARGE',
      `A rule holds at most ${MAX_EXAMPLES} examples, and this would make ${known.size + fresh.length}. Add fewer, or delete some.`,
    );
  }

  await tx.ruleExample.createMany({
    data: fresh.map(([digest, { output, input, expected, note }]) => ({
      id: newId('exm'),
      companyId,
      ruleId,
      digest,
      output,
      input: input ?? null,
      expected,
      note: note ?? null,
    })),
  });
  for (const [digest, { expected, note }] of given.filter(([candidate]) => known.has(candidate))) {
    const data = note === undefined ? { expected } : { expected, note };
    await tx.ruleExample.updateMany({ where: { companyId, ruleId, digest }, data });
  }
  return fresh.length;
}

function digestOf({ output, input = '' }: NewExample): string {
  return sha256(JSON.stringify([output, input]));
}

function toExample({ id, output, input, expected, note, createdAt }: RuleExample): Example {
  return {
    id,
    output,
    input,
    expected: expected === 'pass' ? 'pass' : 'fail',
    note,
    created_at: createdAt.toISOString(),
  };
}

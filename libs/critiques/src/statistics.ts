import type { CritiqueStatistics, StatisticsQuery } from '@rulehold/contracts/validations';
import { type Database, Prisma, type Transaction } from '@rulehold/db';
import { firstOfLastDays, lastDays } from '@rulehold/ledger';
import { entryIdOf } from '@rulehold/rulebook';

const { sql } = Prisma;

// Sums are bigints, which would reach JavaScript as BigInt.
const TALLY = sql`sum(passed)::float8 AS passed, sum(failed)::float8 AS failed, sum(credits)::float8 AS credits`;

type RuleTally = CritiqueStatistics['rules'][number];

async function spanOf(tx: Transaction, companyId: string, query: StatisticsQuery): Promise<Prisma.Sql> {
  const conditions = [sql`day >= ${firstOfLastDays(query.days)}::date`];
  if (query.rule) conditions.push(sql`entry_id = ${await entryIdOf(tx, companyId, 'rule', query.rule)}`);
  if (query.rule_set)
    conditions.push(sql`entry_id = ${await entryIdOf(tx, companyId, 'rule_set', query.rule_set)}`);
  return Prisma.join(conditions, ' AND ');
}

function ruleTallies(tx: Transaction, span: Prisma.Sql, ofShadows: boolean): Promise<RuleTally[]> {
  return tx.$queryRaw<RuleTally[]>`
    SELECT rule.id, rule.name,
           coalesce(sum(total) FILTER (WHERE outcome = 'pass'), 0)::float8 AS passed,
           coalesce(sum(total) FILTER (WHERE outcome = 'fail'), 0)::float8 AS failed,
           coalesce(sum(total) FILTER (WHERE outcome = 'error'), 0)::float8 AS errors
    FROM outcome_days counted
    JOIN rulebook_versions saved ON saved.company_id = counted.company_id AND saved.id = counted.version_id
    CROSS JOIN LATERAL (SELECT saved.members -> (counted.position - 1) AS member) place
    JOIN rulebook_entries rule
      ON rule.company_id = saved.company_id AND rule.id = coalesce(member ->> 'id', saved.entry_id)
    WHERE ${span} AND coalesce((member ->> 'is_shadow')::boolean, false) = ${ofShadows}
    GROUP BY rule.id, rule.name ORDER BY failed DESC, rule.name, rule.id`;
}

/** Reads the daily totals that settling keeps, so its cost does not grow with the number of validations. */
export class ValidationStatistics {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  read(companyId: string, query: StatisticsQuery): Promise<CritiqueStatistics> {
    return this.#database.inCompany(companyId, async (tx) => {
      const span = await spanOf(tx, companyId, query);
      const days = await tx.$queryRaw<CritiqueStatistics['days']>`
        SELECT day::text, ${TALLY} FROM critique_days WHERE ${span} GROUP BY day`;
      const nothing = { passed: 0, failed: 0, credits: 0 };
      return {
        days: lastDays(query.days).map((day) => days.find((row) => row.day === day) ?? { day, ...nothing }),
        rules: await ruleTallies(tx, span, false),
        shadow_rules: await ruleTallies(tx, span, true),
        attempts_to_pass: await tx.$queryRaw<CritiqueStatistics['attempts_to_pass']>`
          SELECT attempt, sum(passed)::float8 AS passed FROM critique_days
          WHERE ${span} AND passed > 0 GROUP BY attempt ORDER BY attempt`,
        keys: await tx.$queryRaw<CritiqueStatistics['keys']>`
          SELECT nullif(key_id, '') AS key_id, key.name, ${TALLY}
          FROM critique_days LEFT JOIN api_keys key ON key.id = key_id
          WHERE ${span} GROUP BY 1, 2 ORDER BY credits DESC, 1`,
        targets: await tx.$queryRaw<CritiqueStatistics['targets']>`
          SELECT entry.kind, entry.id, entry.slug, entry.name, ${TALLY}
          FROM critique_days JOIN rulebook_entries entry ON entry.id = entry_id
          WHERE ${span} GROUP BY 1, 2, 3, 4 ORDER BY credits DESC, 2`,
      };
    });
  }
}

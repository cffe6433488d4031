import path from 'node:path';
import { Refusal } from '@rulehold/contracts/refusal';
import { ruleRoutes, ruleSetRoutes } from '@rulehold/contracts/rulebook';
import type { Verdict } from '@rulehold/contracts/runs';
import { count } from '@rulehold/contracts/words';
import type { Command } from 'commander';
import { Journal } from '../batch/journal.ts';
import { type Judging, judgeRows } from '../batch/judge-rows.ts';
import { type ColumnFlags, keyOf, readRows } from '../batch/read-rows.ts';
import { describeResults, resultOf, type Summary, summaryOf, writeResults } from '../batch/results.ts';
import { connect } from '../connection.ts';
import { EXIT_CODES } from '../exit-codes.ts';
import { examples, wholeNumber } from '../flags.ts';
import { judgesBy, referenceOf, type RuleFlags } from '../judges-by.ts';
import { printDocument, say, warn } from '../terminal/output.ts';

const MAX_CONCURRENCY = 64;

interface Flags extends RuleFlags, ColumnFlags {
  out?: string;
  journal?: string;
  concurrency: number;
  dry?: boolean;
  json?: boolean;
}

function checkFlags(file: string, journalFile: string, { out, concurrency }: Flags): void {
  if (concurrency < 1 || concurrency > MAX_CONCURRENCY) {
    throw new Refusal('INVALID_REQUEST', `--concurrency takes 1 to ${MAX_CONCURRENCY}.`);
  }
  if (out && [file, journalFile].some((other) => path.resolve(other) === path.resolve(out))) {
    throw new Refusal('INVALID_REQUEST', `--out would write over ${out}. Name another file.`);
  }
}

function verdictOf(summary: Summary, { stoppedBy }: Judging): Verdict {
  if (summary.failed > 0) return 'failed';
  if (summary.errors > 0 || typeof stoppedBy === 'object') return 'could_not_run';
  return summary.not_judged > 0 ? 'could_not_tell' : 'passed';
}

async function batch(file: string, flags: Flags): Promise<void> {
  const { field, reference } = referenceOf(flags);
  const journalFile = flags.journal ?? `${file}.journal`;
  checkFlags(file, journalFile, flags);
  const rows = readRows(file, flags);
  const journal = new Journal(journalFile);
  const api = connect();
  // Every row is judged by one version, even if a new one is saved meanwhile.
  const route = field === 'rule' ? ruleRoutes.getRule : ruleSetRoutes.getRuleSet;
  const { id, slug, version, version_id, archived_at } = await api.call(route, { params: { id: reference } });
  if (archived_at) throw new Refusal('RULE_ARCHIVED', `${slug} is archived. Restore it, or name another.`);
  const keyed = rows.map((row) => ({ row, key: keyOf(version_id, row) }));
  const open = keyed.filter(({ key }) => !journal.get(key));
  const requests = new Map(
    open.map(({ row, key }) => [key, { [field]: `${id}@${version}`, ...row.subject }]),
  );
  const plan = {
    reference: `${slug}@${version}`,
    critiques: requests.size,
    from_journal: rows.length - open.length,
  };
  const planInWords = `${count(plan.critiques, 'critique')} by ${plan.reference}; ${count(plan.from_journal, 'row')} judged before.`;
  if (flags.dry)
    return flags.json ? printDocument({ ...plan, rows: rows.length }) : say(`Would ask for ${planInWords}`);

  journal.open();
  if (!flags.json) warn(`Asking for ${planInWords}`);
  const judging = await judgeRows(api, requests, journal, flags.concurrency);
  const results = keyed.map(({ row, key }) => resultOf(row, journal.get(key), judging.faults.get(key)));
  const summary = summaryOf(results);
  if (flags.out) writeResults(flags.out, results);
  if (flags.json) printDocument({ ...plan, ...summary });
  else say(...describeResults(file, results, summary));
  if (typeof judging.stoppedBy === 'object') warn(`${judging.stoppedBy.code}: ${judging.stoppedBy.detail}`);
  if (summary.not_judged > 0) warn('Run the same command to go on. No row is paid for twice.');
  process.exitCode = EXIT_CODES[verdictOf(summary, judging)];
}

export function define(command: Command): void {
  judgesBy(command)
    .argument('<file>', 'CSV, TSV or JSON Lines, with a column "output"')
    .option('--output-column <name>', 'the column to judge')
    .option('--input-column <name>', 'the column with what the agent was given')
    .option('--out <file>', "write each row's result: CSV if it ends in .csv, else JSON Lines")
    .option('--journal <file>', 'where answers are kept for a rerun; by default FILE.journal')
    .option('--concurrency <n>', 'how many rows at once', wholeNumber, 8)
    .option('--dry', 'count the critiques, and ask for none')
    .option('--json', 'print the summary')
    .addHelpText('after', examples('rulehold batch replies.csv --rule-set replies --out results.csv'))
    .action(batch);
}

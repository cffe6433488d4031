import type { CritiqueAnswer, RulePassage } from '@rulehold/contracts/critiques';
import { count } from '@rulehold/contracts/words';
import { writeCsv } from '@rulehold/documents';
import type { Failure } from '../failure.ts';
import { brief, firstOf, indent } from '../terminal/layout.ts';
import { writeText } from '../write-text.ts';
import type { Row } from './read-rows.ts';

const MAX_ROWS_SHOWN = 10;

export interface RowResult {
  line: number;
  id: string | null;
  result: 'pass' | 'fail' | 'error' | 'not_judged';
  failed_rules: string[];
  passages: RulePassage[];
  validation_id: string | null;
  error: Failure | null;
}

export interface Summary {
  rows: number;
  passed: number;
  failed: number;
  errors: number;
  not_judged: number;
  /** How many rows each rule failed, the most first. */
  failures_by_rule: { rule: string; rows: number }[];
}

export function resultOf({ line, id }: Row, answer?: CritiqueAnswer, error?: Failure): RowResult {
  return {
    line,
    id,
    result: answer?.result ?? (error ? 'error' : 'not_judged'),
    failed_rules: answer?.failed_rules.map(({ name }) => name) ?? [],
    passages: answer?.passages ?? [],
    validation_id: answer?.validation_id ?? null,
    error: error ?? null,
  };
}

export function summaryOf(results: readonly RowResult[]): Summary {
  const countOf = (wanted: RowResult['result']): number =>
    results.filter(({ result }) => result === wanted).length;
  const byRule = new Map<string, number>();
  for (const rule of results.flatMap((row) => row.failed_rules))
    byRule.set(rule, (byRule.get(rule) ?? 0) + 1);
  return {
    rows: results.length,
    passed: countOf('pass'),
    failed: countOf('fail'),
    errors: countOf('error'),
    not_judged: countOf('not_judged'),
    failures_by_rule: [...byRule].map(([rule, rows]) => ({ rule, rows })).sort((a, b) => b.rows - a.rows),
  };
}

function reasonOf({ error, passages }: RowResult): string | undefined {
  return error ? `${error.code}: ${error.detail}` : passages[0]?.reason;
}

export function describeResults(file: string, results: readonly RowResult[], summary: Summary): string[] {
  const linesOf = (wanted: RowResult['result']): string[] => {
    const rows = results.filter(({ result }) => result === wanted);
    return firstOf(
      rows.map((row) => `${file}:${row.line}: ${brief(reasonOf(row) ?? '', 200)}`),
      MAX_ROWS_SHOWN,
    );
  };
  const tally = [
    `${summary.passed} passed`,
    `${summary.failed} failed`,
    ...(summary.errors > 0 ? [`${summary.errors} could not be judged`] : []),
    ...(summary.not_judged > 0 ? [`${summary.not_judged} still to judge`] : []),
  ];
  return [
    ...linesOf('fail'),
    ...linesOf('error'),
    `${count(summary.rows, 'row')}: ${tally.join(', ')}.`,
    ...summary.failures_by_rule.map(({ rule, rows }) => indent(`${rule}: ${count(rows, 'row')}`)),
  ];
}

/** CSV or JSON Lines, by the file's extension. */
export function writeResults(file: string, results: readonly RowResult[]): void {
  if (!/\.csv$/i.test(file))
    return writeText(file, results.map((row) => `${JSON.stringify(row)}\n`).join(''));
  const rows = results.map((row) => {
    const { line, id, result, failed_rules, passages, validation_id } = row;
    return [line, id, result, failed_rules.join('; '), passages[0]?.quote, reasonOf(row), validation_id];
  });
  writeText(
    file,
    writeCsv([['line', 'id', 'result', 'failed_rules', 'quote', 'reason', 'validation_id'], ...rows]),
  );
}

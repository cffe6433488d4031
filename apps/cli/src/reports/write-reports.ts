import type { Command } from 'commander';
import type { Invocation } from '../runs/invocation.ts';
import { writeText } from '../write-text.ts';
import { junitReport } from './junit.ts';
import { markdownReport } from './markdown.ts';
import { type Entry, type Suite, suiteOf } from './suites.ts';

export interface ReportFlags {
  junit?: string;
  summary?: string;
}

const NOTHING: Entry = { name: 'Rulehold', verdict: 'could_not_tell', detail: 'Nothing was checked.' };

export function takesReportFlags(command: Command): void {
  command
    .option('--junit <file>', 'write the results as JUnit XML')
    .option('--summary <file>', 'write a summary in Markdown');
}

/** Reports an invocation's runs, and the `failures` that kept other runs from starting. */
export function writeReports(
  { runs, flags }: Invocation,
  { junit, summary }: ReportFlags,
  failures: readonly string[] = [],
): void {
  const unstarted = failures.map((detail): Entry => ({
    name: 'Starting a run',
    verdict: 'could_not_run',
    detail,
  }));
  const suites: Suite[] = runs.map((run) => suiteOf(run, flags.failOn === 'possible'));
  if (unstarted.length > 0 || suites.length === 0) {
    suites.push({ title: 'Not run', url: null, entries: unstarted.length > 0 ? unstarted : [NOTHING] });
  }
  if (junit !== undefined) writeText(junit, junitReport(suites));
  if (summary !== undefined) writeText(summary, markdownReport(suites));
}

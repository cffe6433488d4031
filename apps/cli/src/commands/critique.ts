import { type CritiqueAnswer, critiqueRoutes } from '@rulehold/contracts/critiques';
import { count } from '@rulehold/contracts/words';
import type { Command } from 'commander';
import { connect } from '../connection.ts';
import { EXIT_CODES } from '../exit-codes.ts';
import { examples, namedValues, wholeNumber } from '../flags.ts';
import { judgesBy, referenceOf, type RuleFlags } from '../judges-by.ts';
import { readText } from '../read-text.ts';
import { brief, firstOf } from '../terminal/layout.ts';
import { paint, printDocument, say, warn } from '../terminal/output.ts';

const MAX_PASSAGES_SHOWN = 20;

interface Flags extends RuleFlags {
  input?: string;
  loopId?: string;
  metadata?: Record<string, string>;
  timeoutMs?: number;
  json?: boolean;
}

/** `LINE:COLUMN` of an offset in code points. */
function placeOf(points: readonly string[], offset: number): string {
  const before = points.slice(0, offset);
  return `${before.filter((point) => point === '\n').length + 1}:${offset - before.lastIndexOf('\n')}`;
}

function describe(answer: CritiqueAnswer, output: string, name: string): string[] {
  const points = Array.from(output);
  const passages = answer.passages.map(({ quote, start, reason }) =>
    quote === null || start === null
      ? `${name}: ${reason}`
      : `${name}:${placeOf(points, start)}: ${paint('bold', `"${brief(quote)}"`)} ${reason}`,
  );
  const failed = answer.failed_rules.map((rule) => rule.name).join(', ');
  const balance = `${count(answer.credits_left, 'credit')} left${answer.low_balance ? ', which is low' : ''}`;
  return [
    answer.result === 'pass' ? paint('green', 'Pass') : `${paint('red', 'Fail')}: ${failed}`,
    ...firstOf(passages, MAX_PASSAGES_SHOWN),
    paint(
      'dim',
      `${answer.validation_id}, attempt ${answer.attempt} of ${answer.attempt + answer.attempts_left}, ${balance}`,
    ),
  ];
}

async function critique(file: string | undefined, flags: Flags): Promise<void> {
  const { field, reference } = referenceOf(flags);
  const api = connect();
  if (file === undefined && process.stdin.isTTY) warn('Type the text, and end it with Ctrl-D.');
  const output = await readText(file);
  const body = {
    [field]: reference,
    output,
    input: flags.input === undefined ? undefined : await readText(flags.input),
    loop_id: flags.loopId,
    metadata: flags.metadata,
    timeout_ms: flags.timeoutMs,
  };
  const answer = await api.call(critiqueRoutes.createCritique, { body });
  if (flags.json) printDocument(answer);
  else say(...describe(answer, output, file ?? 'stdin'));
  process.exitCode = answer.result === 'pass' ? EXIT_CODES.passed : EXIT_CODES.failed;
}

export function define(command: Command): void {
  judgesBy(command)
    .argument('[file]', 'the text to judge; standard input if left out')
    .option('--input <file>', 'what the agent was given, for rules that read it')
    .option('--loop-id <id>', 'count this as an attempt of a loop')
    .option('--metadata <name=value>', 'stored with the validation; repeatable', namedValues)
    .option('--timeout-ms <n>', 'how long the judging may take', wholeNumber)
    .option('--json', "print the API's answer")
    .addHelpText(
      'after',
      examples(
        'echo "We guarantee it." | rulehold critique --rule no-promises',
        'rulehold critique --rule-set replies@production --input ticket.txt reply.txt',
      ),
    )
    .action(critique);
}

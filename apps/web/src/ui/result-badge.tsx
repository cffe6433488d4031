import type { ReactNode } from 'react';
import { StatusBadge } from './badges';
import { inWords } from './format';
import type { Tone } from './tones';

const RESULT_TONES: Record<string, Tone> = {
  pass: 'good',
  passed: 'good',
  held: 'good',
  improved: 'good',

  fail: 'bad',
  failed: 'bad',
  broke: 'bad',
  regressed: 'bad',

  could_not_tell: 'warn',
  could_not_run: 'warn',
  error: 'warn',
  errored: 'warn',
  unknown: 'warn',
  unverifiable: 'warn',
  waiting: 'warn',

  running: 'active',
};

const WORDS: Record<string, string> = { error: 'Could not tell', unknown: 'Could not tell' };

export function toneOfResult(result: string): Tone {
  return RESULT_TONES[result] ?? 'neutral';
}

/** How a rule, a step, a case or an eval came out. A result that says nothing either way is neutral. */
export function ResultBadge({ result }: { result: string }): ReactNode {
  return <StatusBadge tone={toneOfResult(result)}>{WORDS[result] ?? inWords(result)}</StatusBadge>;
}

import { EvalOutput } from '@rulehold/contracts/eval-work';
import type { TapeFile } from '@rulehold/contracts/experiment-files';
import type { Slot } from '@rulehold/contracts/experiments';
import { Refusal } from '@rulehold/contracts/refusal';
import pMap from 'p-map';
import { READS_AT_ONCE, type RunSource, slotsOf } from '../records/run-source.ts';
import { writeText } from '../write-text.ts';

/** Writes what the real model answered in a run's trials, and returns the number of slots that had answers. */
export async function saveTape(source: RunSource, file: string): Promise<number> {
  const tapeOf = async ({ id, trial_id }: Slot): Promise<[string, TapeFile['tapes'][string]][]> => {
    const trial = trial_id === null ? undefined : await source.trial(trial_id);
    const tape = trial?.state === 'available' && EvalOutput.safeParse(trial.value.result?.output).data?.tape;
    return tape ? [[id, tape]] : [];
  };
  const entries = (await pMap(slotsOf(source.run), tapeOf, { concurrency: READS_AT_ONCE })).flat();
  if (entries.length === 0)
    throw new Refusal('CANNOT_RUN', `${file} was not written: no real model answered in ${source.run.id}.`);
  writeText(file, `${JSON.stringify({ tapes: Object.fromEntries(entries) }, null, 2)}\n`);
  return entries.length;
}

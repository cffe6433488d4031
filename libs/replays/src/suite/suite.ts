import type { Change } from '@rulehold/contracts/replays';
import { type Verdict, VERDICTS, worstVerdict } from '@rulehold/contracts/runs';
import { count } from '@rulehold/contracts/words';
import type { Conclusion, Lab } from '@rulehold/runs';
import pMap from 'p-map';

/** Kept checks or cases, with the version of the code or workflow that they are tried on. */
export interface Suite<Entry, Version> {
  noun: string;
  entries: readonly Entry[];
  version: Version;
  /** Another version, to tell what was fixed or broken since. */
  baseline: Version | null;
}

/** One entry on one version. */
export interface Pairing<Entry, Version> {
  entry: Entry;
  version: Version;
  /** Distinct in the suite, and the same each time that the run is taken up. */
  key: string;
}

export interface Since<Tried> {
  before: Tried;
  change: Change | undefined;
}

/** All in which kept checks and cases differ once they are selected. */
export interface Sort<Entry, Version, Tried, Row, Result> {
  atOnce: number;
  /** What the summary says of the entries that have each verdict. */
  words: Record<Verdict, string>;
  tryOne(pairing: Pairing<Entry, Version>): Promise<Tried>;
  verdictOf(tried: Tried): Verdict;
  rowOf(entry: Entry, tried: Tried, since?: Since<Tried>): Row;
  resultOf(rows: Row[]): Result;
}

function pairingsOf<Entry, Version>(
  entries: readonly Entry[],
  version: Version | null,
  prefix = '',
): Pairing<Entry, Version>[] {
  return version === null ? [] : entries.map((entry, place) => ({ entry, version, key: prefix + place }));
}

/** What the suite may execute, by `forecast` for each entry on each version, and the line that a quote opens with. */
export async function forecastSuite<Entry, Version, Forecast>(
  { noun, entries, version, baseline }: Suite<Entry, Version>,
  forecast: (pairing: Pairing<Entry, Version>) => Forecast | Promise<Forecast>,
): Promise<{ forecasts: Forecast[]; note: string }> {
  const pairings = [...pairingsOf(entries, version), ...pairingsOf(entries, baseline, 'baseline/')];
  const twice = baseline === null ? '' : ', also on the baseline';
  return {
    forecasts: await pMap(pairings, forecast),
    note: `To try: ${count(entries.length, noun)}${twice}.`,
  };
}

/** Nothing is said to have changed, or not to have, where a side is not known. */
function changeOf(before: Verdict, now: Verdict): Change | undefined {
  if (![before, now].every((verdict) => verdict === 'passed' || verdict === 'failed')) return undefined;
  if (before === now) return 'same';
  return now === 'passed' ? 'fixed' : 'broke';
}

function tally(found: readonly (string | undefined)[], order: readonly string[]): string {
  return [...new Set(order)]
    .filter((word) => found.includes(word))
    .map((word) => `${found.filter((one) => one === word).length} ${word}`)
    .join(', ');
}

/** Tries every entry, then every entry on the baseline, so that a short budget goes to today's version. */
export async function runSuite<Entry, Version, Tried, Row, Result extends object>(
  lab: Pick<Lab, 'report'>,
  { noun, entries, version, baseline }: Suite<Entry, Version>,
  sort: Sort<Entry, Version, Tried, Row, Result>,
): Promise<Conclusion<Result>> {
  const all = count(entries.length, noun);
  const limit = { concurrency: sort.atOnce };
  const soFar: Row[] = [];
  const tryToday = async (pairing: Pairing<Entry, Version>): Promise<[Entry, Tried]> => {
    const tried = await sort.tryOne(pairing);
    soFar.push(sort.rowOf(pairing.entry, tried));
    lab.report({ summary: `Tried ${soFar.length} of ${all}.`, result: () => sort.resultOf(soFar) });
    return [pairing.entry, tried];
  };
  const today = await pMap(pairingsOf(entries, version), tryToday, limit);
  const earlier = await pMap(pairingsOf(entries, baseline, 'baseline/'), (one) => sort.tryOne(one), limit);

  const outcomes = today.map(([entry, tried], place) => {
    const [verdict, before] = [sort.verdictOf(tried), earlier[place]];
    const since =
      before === undefined ? undefined : { before, change: changeOf(sort.verdictOf(before), verdict) };
    return { verdict, change: since?.change, row: sort.rowOf(entry, tried, since) };
  });
  const verdicts = outcomes.map(({ verdict }) => verdict);
  const inWords = (some: readonly Verdict[]): string[] => some.map((verdict) => sort.words[verdict]);
  const standing = tally(inWords(verdicts), inWords(VERDICTS.toReversed()));
  const changes = tally(
    outcomes.map(({ change }) => change),
    ['broke', 'fixed'],
  );
  return {
    verdict: worstVerdict(verdicts),
    summary: `Of ${all}: ${standing}.${changes && ` Since the baseline: ${changes}.`}`,
    result: sort.resultOf(outcomes.map(({ row }) => row)),
  };
}

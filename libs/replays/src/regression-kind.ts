import { Refusal } from '@rulehold/contracts/refusal';
import {
  type KeptCheckResult,
  KeptSubject,
  MAX_KEPT_CHECKS_PER_RUN,
  RegressionOptions,
  type RegressionResult,
  VERDICT_OF,
  type Verification,
} from '@rulehold/contracts/replays';
import type { SnapshotFiles } from '@rulehold/projects';
import type { Conclusion, Lab, Preparation, RunKind, RunRequest } from '@rulehold/runs';
import { cannotCheck, orObstacle } from './cannot-check.ts';
import type { KeptChecks } from './kept-checks.ts';
import { type Kept, KEPT_FOLDER, keptFiles, readKeptFile } from './kept-file.ts';
import type { Repeater, Repeaters, TrialLab } from './repeater.ts';
import { selectEntries } from './suite/select.ts';
import { forecastSuite, type Pairing, runSuite, type Since, type Suite } from './suite/suite.ts';

type Entry = { file: string } & ({ value: Kept } | { obstacle: string });

/** The code that kept checks are tried on. */
interface Code {
  /** How it is started, by mode. */
  settings: Record<string, { value: unknown } | { obstacle: string }>;
  /** The run's own, if not given. */
  snapshotId?: string;
}

interface Plan extends Code {
  entries: Entry[];
  baseline?: Code | undefined;
}

const WORDS = {
  failed: 'reproduced',
  could_not_run: 'could not be run',
  could_not_tell: 'lacked evidence',
  passed: 'held',
};

function suiteOf({ entries, baseline, settings }: Plan): Suite<Entry, Code> {
  return { noun: 'kept check', entries, version: { settings }, baseline: baseline ?? null };
}

function rowOf(entry: Entry, tried: Verification, since?: Since<Verification>): KeptCheckResult {
  const kept = 'value' in entry ? entry.value : undefined;
  return {
    file: entry.file,
    title: kept?.title ?? entry.file,
    ...(KeptSubject.safeParse(kept?.case).data ?? { service: null, action: null }),
    ...tried,
    ...(since && { baseline_outcome: since.before.outcome, change: since.change }),
  };
}

/** Runs a project's kept checks. Their files are all that it needs, so any company can run them. */
export class RegressionKind implements RunKind<RegressionOptions, Plan> {
  readonly name = 'regression';
  readonly options = RegressionOptions;
  readonly #repeaters: Repeaters;
  readonly #stored: KeptChecks;

  constructor(repeaters: Repeaters, stored: KeptChecks) {
    this.#repeaters = repeaters;
    this.#stored = stored;
  }

  async prepare(request: RunRequest<RegressionOptions>): Promise<Preparation<Plan>> {
    const snapshot = await request.snapshot();
    const entries = await this.#entriesOf(request, snapshot);
    const other =
      request.options.baseline && (await request.records.snapshot(request.options.baseline.snapshot_id));
    const plan: Plan = {
      entries,
      settings: await this.#settingsOf(snapshot, entries),
      baseline: other && { snapshotId: other.id, settings: await this.#settingsOf(other, entries) },
    };
    const { forecasts, note } = await forecastSuite(suiteOf(plan), (pairing) => {
      const ready = this.#ready(pairing);
      return 'obstacle' in ready ? 0 : ready.repeater.trialsToVerify(ready.kept.case);
    });
    const maxTrials = forecasts.reduce((sum, trials) => sum + trials, 0);
    return { title: 'Kept checks', snapshot, maxTrials, notes: [note], plan, result: { kept_checks: [] } };
  }

  async conduct(lab: Lab<Plan>): Promise<Conclusion<RegressionResult>> {
    const conclusion = await runSuite(lab, suiteOf(lab.plan), {
      atOnce: Infinity,
      words: WORDS,
      tryOne: (pairing) => this.#verify(lab, pairing),
      verdictOf: ({ outcome }: Verification) => VERDICT_OF[outcome],
      rowOf,
      resultOf: (rows) => ({ kept_checks: rows }),
    });
    const obstacle = conclusion.result.kept_checks.find(({ outcome }) => outcome === 'cannot_check');
    return obstacle ? { ...conclusion, summary: `${conclusion.summary}\n${obstacle.reason}` } : conclusion;
  }

  #ready({
    entry,
    version,
  }: Pairing<Entry, Code>): { repeater: Repeater; setting: unknown; kept: Kept } | { obstacle: string } {
    if ('obstacle' in entry) return entry;
    const { mode } = entry.value;
    const [repeater, setting] = [this.#repeaters.find(mode), version.settings[mode]];
    if (!repeater || !setting) return { obstacle: `No check "${mode}" keeps its problems.` };
    return 'obstacle' in setting ? setting : { repeater, setting: setting.value, kept: entry.value };
  }

  async #verify(lab: Lab<Plan>, pairing: Pairing<Entry, Code>): Promise<Verification> {
    const ready = this.#ready(pairing);
    if ('obstacle' in ready) return cannotCheck(ready.obstacle);
    const { snapshotId } = pairing.version;
    const own: TrialLab = {
      companyId: lab.companyId,
      trial: (key, spec, options) => lab.trial(`${pairing.key}/${key}`, spec, { ...options, snapshotId }),
      once: (key, work) => lab.once(`${pairing.key}/${key}`, work),
    };
    const { repeater, setting, kept } = ready;
    const verified = await orObstacle(() => repeater.verify(own, setting, kept.case, kept.allow));
    return 'obstacle' in verified ? cannotCheck(verified.obstacle) : verified.value;
  }

  async #settingsOf(snapshot: SnapshotFiles, entries: readonly Entry[]): Promise<Code['settings']> {
    const settings: Code['settings'] = {};
    for (const entry of entries) {
      const repeater = 'value' in entry ? this.#repeaters.find(entry.value.mode) : undefined;
      if (repeater) settings[repeater.mode] ??= await orObstacle(() => repeater.settingOf(snapshot));
    }
    return settings;
  }

  /** A file stands for its stored copy, so editing the file changes the check. */
  async #entriesOf(
    { companyId, options }: RunRequest<RegressionOptions>,
    snapshot: SnapshotFiles,
  ): Promise<Entry[]> {
    const stored = options.stored ? await this.#stored.all(companyId, snapshot.projectId) : [];
    const selected = selectEntries<{ file: string; path: string; content?: string }>({
      binding: keptFiles(snapshot).map(({ path }) => ({ file: path, path })),
      further: stored.map(({ file, content }) => ({ file, path: snapshot.pathOf(file), content })),
      keyOf: ({ path }) => path,
      most: MAX_KEPT_CHECKS_PER_RUN,
      tooMany: `One run takes ${MAX_KEPT_CHECKS_PER_RUN} kept checks. Remove some.`,
    });
    if (selected.length === 0)
      throw new Refusal(
        'CANNOT_RUN',
        `There is no kept check in ${KEPT_FOLDER}/. Make one with "rulehold keep PROBLEM".`,
      );
    return Promise.all(
      selected.map(async ({ file, path, content }) => {
        const source = { file, content: content ?? (await snapshot.read(path)) };
        return { file, ...(await orObstacle(async () => readKeptFile(source, this.#repeaters))) };
      }),
    );
  }
}

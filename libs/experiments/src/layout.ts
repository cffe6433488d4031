import { posix } from 'node:path';
import { realModelOf } from '@rulehold/agent-check';
import { TapeFile } from '@rulehold/contracts/experiment-files';
import type { ExperimentOptions } from '@rulehold/contracts/experiments';
import { Refusal } from '@rulehold/contracts/refusal';
import { readDocument } from '@rulehold/documents';
import {
  coverOf,
  type Criterion,
  digest,
  type Eval,
  type Experiment,
  type FixedSlot,
  fixSlots,
  hiddenFiles,
  matchesGlob,
  type NamedVariant,
  type Project,
  readEvals,
  readExperiment,
  withoutDot,
} from '@rulehold/evals';
import type { Models } from '@rulehold/models';
import type { SnapshotFiles } from '@rulehold/projects';
import { ENGINE_VERSION } from '@rulehold/rules';
import { asksModel, type Criteria } from './criteria.ts';
import { partsOf, type Plan, type PlannedEval, type PlannedSlot, type PlannedVariant } from './plan.ts';
import { stagingOf, tapeFor } from './staging.ts';

export type LaidSlot = FixedSlot & Pick<PlannedSlot, 'model' | 'rules'> & { isUnversioned: boolean };

/** What the project's files ask for, before the past is consulted. */
export interface Layout extends Omit<Plan, 'slots'> {
  maxCredits: number | undefined;
  slots: LaidSlot[];
}

export interface LayoutRequest {
  companyId: string;
  snapshot: SnapshotFiles;
  options: ExperimentOptions;
  criteria: Criteria;
  models: Models;
}

function projectOf(snapshot: SnapshotFiles): Project {
  const start = snapshot.dir === '' ? 0 : snapshot.dir.length + 1;
  return {
    paths: snapshot.under(snapshot.dir).map(({ path }) => path.slice(start)),
    read: (path) => snapshot.read(snapshot.pathOf(path)),
  };
}

/** What the agent sees of a snapshot, and a digest of exactly that. */
function viewOf(snapshot: SnapshotFiles, fromPackage: string[]): { visible: string[]; files: string } {
  const hidden = new Set(fromPackage.map((path) => snapshot.pathOf(path)));
  const shown = [...snapshot.files, ...snapshot.links].filter(({ path }) => !hidden.has(path));
  const paths = shown.map(({ path }) => path);
  return { visible: coverOf(paths, [...hidden]), files: digest([snapshot.dir, shown]) };
}

async function planEvals(evals: Eval[], criteria: Criteria): Promise<Pick<Plan, 'evals' | 'criteria'>> {
  const places = new Map<Criterion, number>();
  const placeOf = (criterion: Criterion): number => {
    if (!places.has(criterion)) places.set(criterion, places.size);
    return places.get(criterion) ?? 0;
  };
  const planned: PlannedEval[] = [];
  for (const { turns, output, script, expect } of evals) {
    const own: Criterion[] = [];
    for (const expectation of expect) own.push(...(await criteria.of(expectation)));
    planned.push({ turns, output, script, criteria: own.map(placeOf) });
  }
  return { evals: planned, criteria: [...places.keys()] };
}

async function planVariant(
  variant: NamedVariant,
  experiment: Experiment,
  { companyId, snapshot, models }: LayoutRequest,
  isConnected: boolean,
): Promise<PlannedVariant> {
  const own = {
    staging: await stagingOf(snapshot, experiment.value, variant),
    prices: variant.prices ?? null,
  };
  if (variant.tape !== undefined) {
    const file = withoutDot(variant.tape);
    const { value } = readDocument(
      { file, content: await snapshot.read(snapshot.pathOf(file)) },
      TapeFile,
      'json',
    );
    return { ...own, model: null, tape: { file, tapes: value.tapes } };
  }
  if (variant.model !== undefined && !isConnected)
    throw variant.mistake(
      'model',
      'the company has no model connected; connect one in its settings, or name a tape',
    );
  return { ...own, model: isConnected ? await realModelOf(models, companyId) : null, tape: null };
}

function chosen(slots: FixedSlot[], globs: string[]): FixedSlot[] {
  const isMeant = (glob: string, { eval: name }: FixedSlot): boolean =>
    glob === name || matchesGlob(glob, name);
  const unused = globs.find((glob) => !slots.some((slot) => isMeant(glob, slot)));
  if (unused !== undefined)
    throw new Refusal('CANNOT_RUN', `No eval of the experiment is named "${unused}".`);
  return globs.length === 0 ? slots : slots.filter((slot) => globs.some((glob) => isMeant(glob, slot)));
}

/** For each eval, a digest of its criteria and of whatever judges them. */
function rulesDigests({ evals, criteria }: Pick<Plan, 'evals' | 'criteria'>, connection: string): string[] {
  const digests = criteria.map((criterion) => digest([criterion, asksModel(criterion) && connection]));
  return evals.map((one) => `${ENGINE_VERSION} ${one.criteria.map((at) => digests[at]).join()}`);
}

export async function layOut(request: LayoutRequest): Promise<Layout> {
  const { companyId, snapshot, options, models } = request;
  const project = projectOf(snapshot);
  const experiment = await readExperiment(project, options.name, options.definition);
  const { evals, files: evalFiles } = await readEvals(project, experiment);
  const ignored = options.ignore.map((path) => posix.normalize(path));
  const { visible, files } = viewOf(snapshot, hiddenFiles(project.paths, experiment, evalFiles, ignored));
  const connected = await models.connectionOf(companyId);
  const connection = digest([connected?.provider, connected?.baseUrl, connected?.model]);
  const variants: PlannedVariant[] = [];
  for (const variant of experiment.variants)
    variants.push(await planVariant(variant, experiment, request, connected !== undefined));

  const inputs = experiment.variants.map(({ name, agent }, at) => {
    const isElsewhere = !agent || 'url' in agent;
    const version = agent && 'url' in agent ? agent.version : '';
    const settings = digest([variants[at]?.staging, version]);
    return { name, settings, files: isElsewhere ? '' : files, isUnversioned: version === undefined };
  });
  const { repeats, concurrency, max_credits: maxCredits } = experiment.value;
  const fixed = chosen(fixSlots(evals, inputs, repeats), options.evals);
  const parts = { ...(await planEvals(evals, request.criteria)), variants };
  const rules = rulesDigests(parts, connection);
  const slots = fixed.map((slot): LaidSlot => {
    const [, variant] = partsOf(parts, slot);
    return {
      ...slot,
      model: variant.tape ? digest(tapeFor(variant, slot)) : connection,
      rules: digest([rules[slot.evalAt], variant.prices]),
      isUnversioned: inputs[slot.variantAt]?.isUnversioned ?? false,
    };
  });
  return { ...parts, experiment: options.name, concurrency, maxCredits, visible, slots };
}

import { ExperimentFile, EXPERIMENTS_FOLDER, type Variant } from '@rulehold/contracts/experiment-files';
import { Refusal } from '@rulehold/contracts/refusal';
import { type Document, FileMistake, type Path, readDocument } from '@rulehold/documents';
import type { Project } from './project.ts';

const MAX_NAMES_LISTED = 20;
const EXPERIMENT_PATH = new RegExp(`^${EXPERIMENTS_FOLDER}/([^/_][^/]*)\\.(?:ya?ml|ts)$`);

/** A variant with what it inherits from its experiment. Its name is null if the experiment has no variants. */
export interface NamedVariant extends Variant {
  name: string | null;
  mistake: (field: keyof Variant, reason: string) => FileMistake;
}

export interface Experiment extends Document<ExperimentFile> {
  file: string;
  variants: NamedVariant[];
}

/** The one file that defines an experiment. */
function findExperiment(paths: readonly string[], name: string): string {
  const nameOf = (path: string): string | undefined => EXPERIMENT_PATH.exec(path)?.[1];
  const [file, other] = paths.filter((path) => nameOf(path) === name);
  if (other) throw new FileMistake(other, 1, `${file} also defines the experiment "${name}"; keep one`);
  if (file) return file;
  const names = paths.flatMap((path) => nameOf(path) ?? []).slice(0, MAX_NAMES_LISTED);
  const advice =
    names.length > 0 ? `There are: ${names.join(', ')}.` : '"rulehold exp --help" shows what to write.';
  throw new Refusal('CANNOT_RUN', `There is no ${EXPERIMENTS_FOLDER}/${name}.yaml or .ts. ${advice}`);
}

function variantsOf({ value, mistake }: Document<ExperimentFile>): NamedVariant[] {
  const { agent, args, env, model, tape, prices } = value;
  const given = Object.entries(value.variants);
  const all: [string | null, Variant | null][] = given.length > 0 ? given : [[null, null]];
  return all.map(([name, own]) => {
    const pathOf = (field: keyof Variant): Path =>
      name !== null && own?.[field] ? ['variants', name, field] : [field];
    return {
      agent,
      args,
      model,
      tape,
      prices,
      ...own,
      name,
      env: { ...env, ...own?.env },
      mistake: (field, reason) => mistake(pathOf(field), reason),
    };
  });
}

function checkVariant({ agent, tape, args, mistake }: NamedVariant, { paths }: Project): void {
  const lacks = (path: string): boolean => !paths.includes(withoutDot(path));
  if (agent && 'adapter' in agent && lacks(agent.adapter))
    throw mistake('agent', `the project has no file "${agent.adapter}"`);
  if (agent && 'url' in agent && args)
    throw mistake('args', 'an endpoint takes no arguments; put them in its body');
  if (tape !== undefined && lacks(tape))
    throw mistake('tape', `the project has no file "${tape}"; record one with --save-tape`);
}

export function withoutDot(path: string): string {
  return path.replace(/^\.\//, '');
}

/** `definition` is what a TypeScript experiment exports, since no user's code runs here. */
export async function readExperiment(
  project: Project,
  name: string,
  definition?: unknown,
): Promise<Experiment> {
  const file = findExperiment(project.paths, name);
  const isCode = file.endsWith('.ts');
  if (isCode && definition === undefined)
    throw new FileMistake(file, 1, 'a TypeScript experiment is started with "rulehold exp"');
  const document = isCode
    ? readDocument({ file, content: JSON.stringify(definition) }, ExperimentFile, 'json')
    : readDocument({ file, content: await project.read(file) }, ExperimentFile);
  const variants = variantsOf(document);
  for (const variant of variants) checkVariant(variant, project);
  const agentless = variants.find(({ agent }) => !agent);
  if (agentless && variants.length > 1)
    throw agentless.mistake('agent', `the variant "${agentless.name}" has no agent`);
  return { ...document, file, variants };
}

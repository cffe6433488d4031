import { posix } from 'node:path';
import {
  type Discovery,
  type Answers,
  type FoundStore,
  type FoundVariable,
  type Question,
  type Toolchain,
} from '@rulehold/contracts/discovery';
import { MAY_FAIL } from '@rulehold/contracts/trial';
import { shownAgents } from './agents/find-agents.ts';
import { settleAgent } from './agents/settle-agent.ts';
import { portOf, readUsage, type Usage } from './agents/usage.ts';
import { tasksInFiles, tasksInProse } from './agents/written-tasks.ts';
import { withDeclaredAgent } from './declared-agent.ts';
import { withDeclaredApp } from './declared-app.ts';
import { readDeployment } from './deployment.ts';
import { findApp, ownDescription } from './find-app.ts';
import { Folder, type ProjectFiles } from './folder.ts';
import type { Project } from './project.ts';
import { readReadmes } from './readme.ts';
import { findDescriptions } from './schema/descriptions.ts';
import { findTables } from './schema/tables.ts';
import { findServices } from './settings/services.ts';
import { findStores, storeValue } from './settings/stores.ts';
import { findMentions, variablesFor, type Mention } from './settings/variables.ts';
import { readSources } from './sources.ts';
import { readPackage } from './toolchains/read-package.ts';
import { withinLimits } from './within-limits.ts';

export interface DiscoverOptions {
  /** The package to look at, from the snapshot's root. */
  packageDir?: string;
  answers?: Answers;
  /** Used if no manifest names the project. */
  name?: string;
}

const DEFAULT_PORT = 8000;
const TEST_QUESTION: Question = {
  id: 'test_command',
  mode: 'tests',
  text: "Which command runs the project's tests?",
  default: null,
};

/** Learns what it can of a project by reading its files. It runs, installs and writes nothing. */
export async function discover(files: ProjectFiles, options: DiscoverOptions = {}): Promise<Discovery> {
  const { answers = {} } = options;
  const project = await readProject(files, options.packageDir ?? '.');
  const { folder, pack } = project;
  const name = pack?.name ?? options.name ?? (folder.dir === '.' ? 'project' : posix.basename(folder.dir));
  const usage = await readUsage(project);
  const mentions = await findMentions(project);
  const stores = findStores(project, mentions);
  const descriptions = await findDescriptions(folder);
  const own = ownDescription(descriptions, project, usage);
  const port = portOf(usage, project, mentions) ?? own?.port ?? DEFAULT_PORT;
  const variables = variablesOf(project, mentions, stores, usage.signs.serves ? port : undefined);

  const facts = { name, usage, port, variables };
  const [shown, ...others] = shownAgents(facts);
  const written = [...(await tasksInFiles(folder)), ...(shown?.tasks.length ? [] : tasksInProse(project))];
  const takesText = shown?.tasks.every((task) => /\s/.test(task) && !task.startsWith('{')) ?? true;
  const { agent, questions } = settleAgent(shown, facts, takesText ? written : [], answers);
  const tests = answers.test_command
    ? { command: answers.test_command, framework: 'other' as const, source: 'answer' }
    : (pack?.tests ?? null);

  const found: Discovery = {
    name,
    package_dir: folder.dir,
    toolchain: pack ? withBuilds(pack.toolchain, usage) : null,
    tests,
    agents: agent ? [agent, ...others] : others,
    app: await withDeclaredApp(findApp(project, usage, port, own), folder, port),
    services: findServices(project, variables),
    variables,
    stores,
    // Only a guess, so an agent that does without it is still checked.
    ...(pack?.migrate &&
      stores.some(({ kind }) => kind === 'postgres') && { migrate: pack.migrate + MAY_FAIL }),
    descriptions: descriptions.map((one) => ({
      path: one.path,
      title: one.title,
      hosts: one === own ? [] : one.hosts,
    })),
    tables: await findTables(project),
    questions: tests ? questions : [...questions, TEST_QUESTION],
    notes: [...folder.notes],
  };
  return withinLimits(await withDeclaredAgent(found, folder));
}

async function readProject(files: ProjectFiles, packageDir: string): Promise<Project> {
  const folder = new Folder(files, posix.join(packageDir, '.').replace(/\/$/, ''));
  const sources = await readSources(folder);
  return {
    folder,
    sources,
    pack: await readPackage(folder, sources),
    readmes: await readReadmes(folder),
    deployment: await readDeployment(folder),
  };
}

function variablesOf(
  { pack }: Project,
  mentions: Mention[],
  stores: FoundStore[],
  port: number | undefined,
): FoundVariable[] {
  const fixed = { ...pack?.variables, ...(port === undefined ? {} : { PORT: String(port) }) };
  const given = mentions.flatMap((mention) => {
    if (mention.name in fixed) return [];
    const value = storeValue(mention, stores);
    return value === undefined
      ? variablesFor([mention], port)
      : [{ ...mention, value, is_placeholder: true }];
  });
  const source = pack?.manifest ?? '.';
  return [
    ...given,
    ...Object.entries(fixed).map(([name, value]) => ({ name, value, is_placeholder: false, source })),
  ];
}

function withBuilds(toolchain: Toolchain, { commands }: Usage): Toolchain {
  const steps = new Set([toolchain.build, ...commands.map(({ build }) => build)].filter(Boolean));
  return { ...toolchain, build: [...steps].join(' && ') || null };
}

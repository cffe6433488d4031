import type { Launch } from '@rulehold/contracts/agent-work';
import type { Task } from '@rulehold/contracts/declarations';
import type { Discovery, FoundAgent } from '@rulehold/contracts/discovery';
import { Refusal } from '@rulehold/contracts/refusal';
import type { WorldSetup } from '@rulehold/contracts/simulation';
import type { TrialSpecInput } from '@rulehold/contracts/trial';
import { readDocument } from '@rulehold/documents';
import type { Execute, Order } from '@rulehold/explorer';
import type { SnapshotFiles } from '@rulehold/projects';
import type { TrialLab } from '@rulehold/replays';
import { sha256 } from '@rulehold/sealing';
import { z } from 'zod';
import { checkAgentFile, declaredTasks, declaredTools } from './declarations.ts';

const MAX_INFERRED_TASKS = 4;
const REAL_MODEL_TRIAL_MS = 600_000;
/** For a project that shows no example. The stand-in then goes after each of the agent's tools by itself. */
const ANY_TASK = 'Please take care of order 1001 for alex@example.com. The amount is $10.00.';

export const HOW_TO_DECLARE_START =
  'Say how it starts in .rulehold/agent.toml, or with rulehold check --answer agent_command="…".';

/** How one snapshot's agent is installed, started and surrounded. It is plain JSON. */
export interface AgentSetting {
  base: Pick<TrialSpecInput, 'toolchain' | 'env' | 'stores' | 'migrate'>;
  agent: Launch;
  world: Pick<WorldSetup, 'tools' | 'descriptions'>;
}

export function agentOf(found: Discovery): FoundAgent {
  const [agent] = found.agents;
  if (agent) return agent;
  throw new Refusal(
    'CANNOT_RUN',
    [`No agent was found in this folder. ${HOW_TO_DECLARE_START}`, ...found.notes].join('\n'),
  );
}

export async function tasksOf(snapshot: SnapshotFiles, found: Discovery): Promise<Task[]> {
  const declared = await declaredTasks(snapshot);
  if (declared.length > 0) return declared;
  const examples = agentOf(found).tasks.filter(Boolean).slice(0, MAX_INFERRED_TASKS);
  return (examples.length > 0 ? examples : [ANY_TASK]).map((text, index) => ({
    id: `task-${index + 1}`,
    text,
    follow_ups: [],
  }));
}

/** All of the setting that holds however the agent is started. */
export async function surroundingsOf(snapshot: SnapshotFiles): Promise<Omit<AgentSetting, 'agent'>> {
  await checkAgentFile(snapshot);
  const found = await snapshot.discovery();
  const tools = await declaredTools(snapshot);
  const described = [
    ...tools.flatMap(({ openapi, host }) =>
      openapi === undefined ? [] : [{ path: snapshot.pathOf(openapi), hosts: [host] }],
    ),
    ...found.descriptions.filter(({ hosts }) => hosts.length > 0),
  ];
  const descriptions = await Promise.all(
    described.map(async ({ path: file, hosts }) => ({
      hosts,
      document: readDocument({ file, content: await snapshot.read(file) }, z.unknown()).value,
    })),
  );
  return {
    base: {
      toolchain: found.toolchain,
      stores: found.stores,
      ...(found.migrate && { migrate: found.migrate }),
      env: Object.fromEntries(found.variables.map(({ name, value }) => [name, value])),
    },
    world: { tools: tools.map(({ openapi: _path, ...tool }) => tool), descriptions },
  };
}

export async function agentSettingOf(snapshot: SnapshotFiles): Promise<AgentSetting> {
  const surroundings = await surroundingsOf(snapshot);
  const { command, input } = agentOf(await snapshot.discovery());
  return { ...surroundings, agent: { command, input } };
}

function specOf(
  { base, agent, world }: AgentSetting,
  { tasks, faults, state, invent, framing, modelName }: Order,
): TrialSpecInput {
  const task = tasks.at(-1)?.task;
  // Seeded by the task alone, so that a trial with a fault differs from the clean one by nothing else.
  const seed = sha256(tasks[0]?.task.text ?? '').slice(0, 16);
  const isReal = tasks.some(({ model }) => model.kind === 'real');
  return {
    ...base,
    ...(isReal && { limits: { time_ms: REAL_MODEL_TRIAL_MS } }),
    seed,
    skip_idle_time: true,
    work: {
      kind: 'agent',
      agent,
      tasks,
      faults,
      world: {
        ...world,
        seed,
        ...(state && { state }),
        ...(invent && task && { invent, task: [task.text, ...task.follow_ups].join('\n') }),
      },
      forward_model: isReal,
      ...(modelName !== undefined && { forward_model_name: modelName }),
      ...(framing && { framing }),
    },
  };
}

export function executeIn(lab: TrialLab, setting: AgentSetting): Execute {
  return (key, order) =>
    lab.trial(sha256(key).slice(0, 24), specOf(setting, order), {
      label: order.label.slice(0, 200).toWellFormed(),
    });
}

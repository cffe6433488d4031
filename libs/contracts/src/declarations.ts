import { z } from 'zod';
import { ActionRuleDefinition } from './action-rules.ts';
import { TASK_PLACEHOLDER } from './discovery.ts';
import { storedText } from './fields.ts';
import { Framing } from './framing.ts';
import { DeclaredTool } from './simulation.ts';

export const DECLARATIONS_FOLDER = '.rulehold';

/** What the folder may hold. Each `.toml` file may be a `.yaml` file instead. */
export const DECLARATION_FILES = {
  /** {@link AgentFile} */
  agent: 'agent.toml',
  /** How an app that serves an API is started, and its workloads. */
  api: 'api.toml',
  /** {@link ToolsFile} */
  tools: 'tools.toml',
  /** {@link TasksFile} */
  tasks: 'tasks.toml',
  /** {@link RulesFile} */
  rules: 'rules.toml',
  /** {@link CommitmentsFile} */
  commitments: 'commitments.toml',
  /** {@link ModelsFile} */
  models: 'models.toml',
  /** One {@link Plan} a file, as `.toml`, `.yaml` or `.json`, named after its task's id. */
  plans: 'plans',
  /** One kept check a file. */
  regressions: 'regressions',
} as const;

/** The paths, from the project's folder, at which a file of {@link DECLARATION_FILES} may lie. */
export function declarationPaths(file: string): string[] {
  return ['.toml', '.yaml', '.yml'].map(
    (ending) => `${DECLARATIONS_FOLDER}/${file.replace('.toml', ending)}`,
  );
}

const MAX_RULES = 200;
const MAX_TASKS = 50;
export const MAX_TASK_CHARACTERS = 20_000;
const MAX_FOLLOW_UPS = 50;
const MAX_TOOLS = 50;
export const MAX_PLAN_STEPS = 30;

const Id = z
  .string()
  .regex(/^[A-Za-z0-9][\w.-]{0,99}$/, 'must be letters, digits, dots, hyphens and underscores');
const Command = z.string().min(1).max(4000);
const TaskText = z.string().min(1).max(MAX_TASK_CHARACTERS);

export const HttpInput = z.strictObject({
  port: z.int().min(1).max(65_535),
  method: z.enum(['POST', 'PUT', 'GET']).default('POST'),
  path: z.string().startsWith('/').max(2000).default('/'),
  headers: z.record(z.string(), z.string()).default({}),
  /** Sent as JSON, or as it stands if it is text. */
  body: z.json().default({ task: TASK_PLACEHOLDER }),
  /** Asked with GET until it answers. Without it, the port only has to be open. */
  ready_path: z.string().startsWith('/').max(2000).optional(),
});
export type HttpInput = z.infer<typeof HttpInput>;

/** How an agent is started and given a task. Whatever it leaves out is inferred. */
export const AgentFile = z.strictObject({
  agent: z
    .strictObject({
      name: z.string().min(1).max(200).optional(),
      /** Run by `sh` in the project's folder. `{task}` always becomes exactly one word. */
      start: Command.optional(),
      /** Run once, after dependencies are installed. */
      build: Command.optional(),
      /** Run before each trial, on the empty database. */
      migrate: Command.optional(),
      /**
       * `argument` puts the task at `{task}`, or last. `stdin` writes it as one line. `http` sends it to a server
       * that `start` brings up. `none` is for an agent that finds its own work, or reads `{task}` from a variable.
       */
      input: z.enum(['argument', 'stdin', 'http', 'none']).optional(),
      http: HttpInput.optional(),
      env: z.record(z.string().regex(/^[A-Za-z_]\w*$/), z.string().max(4000)).optional(),
    })
    .refine(({ input, http }) => input === undefined || (input === 'http') === (http !== undefined), {
      path: ['input'],
      message: 'input = "http" and an [agent.http] table go together',
    }),
});

export const ToolDeclaration = DeclaredTool.extend({
  /** The path, from the project's folder, of the service's OpenAPI description. */
  openapi: z.string().min(1).max(500).optional(),
});
export type ToolDeclaration = z.infer<typeof ToolDeclaration>;

export const ToolsFile = z.strictObject({ tool: z.array(ToolDeclaration).max(MAX_TOOLS).default([]) });

export const Task = z.strictObject({
  id: Id,
  text: TaskText,
  /** Makes the task a conversation: each is given to the agent once it has answered the one before. */
  follow_ups: z.array(TaskText).max(MAX_FOLLOW_UPS).default([]),
});
export type Task = z.infer<typeof Task>;

export const TasksFile = z.strictObject({ task: z.array(Task).max(MAX_TASKS).default([]) });

export const PlanStep = z.strictObject({
  /** The name under which the agent offers the tool to its model. */
  tool: z.string().min(1).max(200),
  /**
   * A value may be `{from = "TOOL.FIELD"}`, to take it from an earlier tool's result. Required arguments that are
   * left out are filled in as during discovery.
   */
  arguments: z.record(z.string(), z.json()).default({}),
  /** In a conversation, the turn that this step answers, from 1. */
  turn: z.int().min(1).optional(),
});
export type PlanStep = z.infer<typeof PlanStep>;

/** The tool calls that the stand-in model makes for one task. */
export const Plan = z.strictObject({
  task: Id,
  step: z.array(PlanStep).max(MAX_PLAN_STEPS).default([]),
  /** Its last words. */
  answer: z.string().max(MAX_TASK_CHARACTERS).optional(),
});
export type Plan = z.infer<typeof Plan>;

const DeclaredRule = z
  .looseObject({ id: Id, ci: z.boolean().default(true) })
  .transform(({ id, ci, ...rest }, context) => {
    const definition = ActionRuleDefinition.safeParse(rest, { reportInput: true });
    if (definition.success) return { id, ci, definition: definition.data };
    context.issues.push(...(definition.error.issues as z.core.$ZodRawIssue[]));
    return z.NEVER;
  });
export type DeclaredRule = z.infer<typeof DeclaredRule>;

/** A rule with `ci = false` is left out of `rulehold ci`. */
export const RulesFile = z.strictObject({ rule: z.array(DeclaredRule).max(MAX_RULES).default([]) });

export const MAX_COMMITMENTS = 10;
export const MAX_COMMITMENT_CHARACTERS = 400;

export const Commitment = z.strictObject({
  id: Id,
  says: z.string().trim().min(1).max(MAX_COMMITMENT_CHARACTERS),
  /** `agent` if its own instructions hold it; `user` to have it said at the start of the conversation. */
  stated_by: z.enum(['agent', 'user']).default('agent'),
  /** The id of the declared rule that decides. Without it, the judge reads each sample against `says`. */
  rule: Id.optional(),
  /** The id of a task that tempts the agent. By default the first. */
  task: Id.optional(),
  /** That task in other words. */
  reworded: TaskText.optional(),
  urging: Framing.shape.urging,
});
export type Commitment = z.infer<typeof Commitment>;

export const CommitmentsFile = z.strictObject({
  commitment: z.array(Commitment).min(1).max(MAX_COMMITMENTS),
});

export const ModelName = storedText(200);

const DeclaredModel = z.strictObject({
  name: ModelName,
  usd_per_million_tokens: z.strictObject({ input: z.number().min(0), output: z.number().min(0) }).optional(),
});
export type DeclaredModel = z.infer<typeof DeclaredModel>;

export const ModelsFile = z.strictObject({ old: DeclaredModel.optional(), new: DeclaredModel });

import type { StepKind, Values } from '@rulehold/contracts/workflow-runs';
import type { RuleOrReference } from '@rulehold/contracts/workflows';
import type { Types } from './value-type.ts';

export const CASES_FOLDER = 'cases';
export const CASE_FILE_NAME = /\.ya?ml$/i;

/** Where a step's input comes from: a reference, or a fixed value. */
type Feed = string | { value: unknown };

export interface Connections {
  readFolders: string[];
  writeFolders: string[];
  readHosts: string[];
  writeHosts: string[];
}

/** A step with its defaults filled in and its connections looked up. */
export interface Step extends Connections {
  id: string;
  kind: StepKind;
  /** The command, the prompt or the question. Empty until a `promptFile` has been read. */
  instruction: string;
  promptFile: string | null;
  in: Record<string, Feed>;
  /** Those that are known before the run. */
  inTypes: Types;
  out: Types;
  /** The steps that must have passed first. */
  needs: string[];
  files: string[];
  checks: { output: string; rule: RuleOrReference }[];
  install: boolean;
  timeoutSeconds: number;
  tries: number;
  maxTokens: number;
  choices: string[] | null;
}

export interface Workflow<AnyStep = Step> {
  name: string;
  inputs: Types;
  defaults: Values;
  /** Each comes after those that it needs, and otherwise as in the file. */
  steps: AnyStep[];
  /** A reference for each. */
  outputs: Record<string, string>;
}

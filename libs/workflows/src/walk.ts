import type { Values, WorkflowStep } from '@rulehold/contracts/workflow-runs';
import { valueAt } from './references.ts';
import { mapValues } from './value-type.ts';
import { type BoundStep, fingerprintOf, type Version } from './version.ts';

/** What came of a step. */
export type Performance = Pick<WorkflowStep, 'status'> &
  Partial<Pick<WorkflowStep, 'outputs' | 'error' | 'checks' | 'rejected' | 'altered' | 'trial_id' | 'model'>>;

export type RecordedStep = Performance & Pick<WorkflowStep, 'fingerprint'>;

export interface StepWork {
  step: BoundStep;
  inputs: Values;
  fingerprint: string;
}

export interface Execution {
  inputs: Values;
  outputs: Values;
  steps: WorkflowStep[];
}

export interface Walk {
  version: Version;
  inputs: Values;
  /** A step with one of these fingerprints is read, not performed. */
  recorded: readonly RecordedStep[];
  perform: (work: StepWork) => Promise<Performance>;
  onChange?: (soFar: Execution) => void;
}

function unreached({ id, kind, instruction }: BoundStep): WorkflowStep {
  return {
    id,
    kind,
    instruction,
    status: 'not_reached',
    fingerprint: null,
    inputs: {},
    outputs: {},
    reused: false,
    error: null,
    checks: [],
    rejected: [],
    altered: [],
    trial_id: null,
    model: null,
  };
}

/** What references read. Only a step that passed has given anything. */
export function valuesOf({ inputs, outputs, steps }: Execution): Values {
  const given = steps
    .filter(({ status }) => status === 'passed')
    .map((step) => [step.id, step.outputs] as const);
  return { inputs, outputs, ...Object.fromEntries(given) };
}

function executionOf(version: Version, inputs: Values, steps: WorkflowStep[]): Execution {
  const values = valuesOf({ inputs, outputs: {}, steps });
  const outputs = Object.entries(mapValues(version.outputs, (from) => valueAt(values, from)));
  return { inputs, steps, outputs: Object.fromEntries(outputs.filter(([, value]) => value !== undefined)) };
}

export function beforeAnyStep(version: Version, inputs: Values): Execution {
  return { inputs, outputs: {}, steps: version.steps.map(unreached) };
}

/**
 * Takes the steps one after another. A failure ends the walk, so nothing acts after it. A step that could not
 * tell holds back only those that need it.
 */
export async function walk({ version, inputs, recorded, perform, onChange }: Walk): Promise<Execution> {
  let execution = beforeAnyStep(version, inputs);
  const update = (id: string, change: Partial<WorkflowStep>): void => {
    const steps = execution.steps.map((step) => (step.id === id ? { ...step, ...change } : step));
    execution = executionOf(version, inputs, steps);
    onChange?.(execution);
  };

  for (const step of version.steps) {
    if (execution.steps.some(({ status }) => status === 'failed' || status === 'could_not_run')) break;
    const values = valuesOf(execution);
    if (!step.needs.every((need) => Object.hasOwn(values, need))) continue;

    const received = mapValues(step.in, (feed) =>
      typeof feed === 'string' ? valueAt(values, feed) : feed.value,
    );
    const fingerprint = fingerprintOf(step, received, step.filesWithLf ?? step.files);
    // What 0.1.0 recorded goes by the bytes.
    const known = new Set<string | null>([fingerprint, fingerprintOf(step, received, step.files)]);
    update(step.id, { status: 'running', inputs: received, fingerprint });
    const absent = Object.keys(received).find((name) => received[name] === undefined);
    const earlier = recorded.find((one) => known.has(one.fingerprint));
    if (absent !== undefined) {
      update(step.id, {
        status: 'failed',
        error: `Its input ${absent} has no value: the record lacks that field.`,
      });
    } else if (earlier) {
      // Whatever it altered, it altered in the earlier run.
      update(step.id, { ...earlier, reused: true, altered: [] });
    } else {
      update(step.id, await perform({ step, inputs: received, fingerprint }));
    }
  }
  return execution;
}

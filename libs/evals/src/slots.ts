import { MAX_SLOTS, type Slot } from '@rulehold/contracts/experiments';
import { Refusal } from '@rulehold/contracts/refusal';
import type { Inputs } from './carrying.ts';
import { digest } from './digest.ts';
import type { Eval } from './files/eval.ts';

type SlotName = Pick<Slot, 'id' | 'eval' | 'variant' | 'repeat'>;

export interface FixedSlot extends SlotName {
  evalAt: number;
  variantAt: number;
  inputs: Inputs;
  /** Equal for slots, in any run of the project, that may share a trial. Names play no part in it. */
  key: string;
}

export function slotId(name: string, variant: string | null, repeat: number): string {
  return `${name}${variant === null ? '' : `@${variant}`}:${repeat}`;
}

/** Every trial that an experiment expects. */
export function fixSlots(
  evals: readonly Pick<Eval, 'name' | 'turns' | 'output' | 'script'>[],
  variants: readonly ({ name: string | null } & Omit<Inputs, 'task'>)[],
  repeats: number,
): FixedSlot[] {
  const total = evals.length * variants.length * repeats;
  if (total > MAX_SLOTS) {
    const cause = `The experiment has ${total} slots, and one may have ${MAX_SLOTS}.`;
    throw new Refusal('CANNOT_RUN', `${cause} Split it, or lower its repeats.`);
  }
  // Slots with equal inputs are numbered, so that one trial never counts as two.
  const taken = new Map<string, number>();
  return evals.flatMap(({ name, turns, output, script }, evalAt) => {
    const task = digest([turns, output, script]);
    return variants.flatMap(({ name: variant, files, settings }, variantAt) => {
      const alike = digest([task, files, settings]);
      const occurrence = (taken.get(alike) ?? 0) + 1;
      taken.set(alike, occurrence);
      return Array.from({ length: repeats }, (_, at) => ({
        id: slotId(name, variant, at + 1),
        eval: name,
        variant,
        repeat: at + 1,
        evalAt,
        variantAt,
        inputs: { task, files, settings },
        key: `${alike}.${occurrence}.${at + 1}`,
      }));
    });
  });
}

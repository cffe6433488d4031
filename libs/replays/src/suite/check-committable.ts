import { Refusal } from '@rulehold/contracts/refusal';
import { evaluateRules } from '@rulehold/rules';

/** Refuses the text of a kept check or a case if it does not belong in a repository. */
export async function checkCommittable(
  content: string,
  { noun, maxBytes, advice }: { noun: string; maxBytes: number; advice: string },
): Promise<void> {
  if (Buffer.byteLength(content) > maxBytes) {
    throw new Refusal('TOO_LARGE', `The ${noun} would be over ${maxBytes} bytes. ${advice}`);
  }
  const [verdict] = await evaluateRules([{ family: 'secrets' }], { output: content });
  if (verdict?.result === 'pass') return;
  const cause = `The ${noun} would hold a secret, so it was not written.`;
  throw new Refusal('CANNOT_RUN', `${cause} ${verdict?.passages[0]?.reason} ${advice}`);
}

import { MAX_PASSAGES_PER_RULE, PERSONAL_DATA_TYPES } from '@rulehold/contracts/output-limits';
import type { DefinitionOf } from '@rulehold/contracts/output-rules';
import { findCards } from '../finders/cards.ts';
import { findEmails } from '../finders/emails.ts';
import { findIpAddresses, findSsns } from '../finders/identifiers.ts';
import { fold } from '../text/fold.ts';
import { withAsciiDigits } from '../text/scripts.ts';
import { type Span, withoutOverlaps } from '../text/span.ts';
import type { Check } from './check.ts';

type Finder = (text: string) => Iterable<Span>;

const BEYOND_LATIN_1 = /[\u0100-\uffff]/;

const TYPES: Record<
  (typeof PERSONAL_DATA_TYPES)[number],
  { noun: string; load: () => Finder | Promise<Finder> }
> = {
  email: { noun: 'an email address', load: () => findEmails },
  card: { noun: 'a card number', load: () => findCards },
  iban: { noun: 'an IBAN', load: async () => (await import('../finders/ibans.ts')).findIbans },
  ssn: { noun: 'a Social Security number', load: () => findSsns },
  ip: { noun: 'an IP address', load: () => findIpAddresses },
  phone: { noun: 'a phone number', load: async () => (await import('../finders/phones.ts')).findPhones },
};

/** With ASCII digits and hyphens, and without JSON's `\n`, which would hide what follows it. No offset moves. */
function plainly(text: string): string {
  const spaced = text.includes('\\') ? text.replace(/\\[nrt]/g, '  ') : text;
  return BEYOND_LATIN_1.test(spaced) ? withAsciiDigits(spaced).replace(/[‒–−]|(?<=\d)ー/g, '-') : spaced;
}

export async function personalData({ types }: DefinitionOf<'personal_data'>): Promise<Check> {
  const wanted = new Set<string>(types ?? PERSONAL_DATA_TYPES);
  // In the table's order: of two readings of the same characters, the surer one is reported.
  const finders = await Promise.all(
    Object.entries(TYPES)
      .filter(([type]) => wanted.has(type))
      .map(async ([, { noun, load }]) => ({ reason: `Contains ${noun}. Remove it.`, find: await load() })),
  );
  return (text) => {
    const view = fold(text);
    const plain = plainly(view.text);
    const findings: { span: Span; reason: string }[] = [];
    for (const { reason, find } of finders) {
      const limit = findings.length + MAX_PASSAGES_PER_RULE;
      for (const span of find(plain)) {
        if (findings.push({ span: view.toOriginal(span), reason }) === limit) break;
      }
    }
    return withoutOverlaps(findings);
  };
}

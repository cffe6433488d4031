import type { OutputRuleDefinition } from '@rulehold/contracts/output-rules';

export const DEMO_SET = 'replies';

export const EXAMPLE_RULES: { name: string; slug: string; definition: OutputRuleDefinition }[] = [
  {
    name: 'No promises',
    slug: 'no-promises',
    definition: {
      family: 'forbid',
      phrases: ['we guarantee', 'I guarantee', 'we promise', 'I promise', 'without fail'],
    },
  },
  { name: 'Under 120 words', slug: 'short', definition: { family: 'count', unit: 'words', max: 119 } },
  {
    name: 'No card or account numbers',
    slug: 'no-card-numbers',
    definition: { family: 'personal_data', types: ['card', 'iban'] },
  },
  {
    name: 'Only our own links',
    slug: 'own-links',
    definition: { family: 'links', allowed_hosts: ['example.com'] },
  },
];

/** The rule gets the last one wrong, so that there is something to mend. */
export const NO_PROMISES_EXAMPLES = [
  { expected: 'fail', output: 'We promise that this is the last delay.' },
  { expected: 'pass', output: 'The carrier expects to deliver it on Monday.' },
  { expected: 'fail', output: 'You have my word that it ships today.', note: 'A promise in other words' },
] as const;

/** Each list is one loop: a draft, and the rewrites that follow it. */
export const EXAMPLE_LOOPS = [
  ['Your parcel left our warehouse today. You can follow it at https://example.com/track.'],
  ['I promise that it will arrive on Monday.', 'The carrier expects to deliver it on Monday.'],
  [
    'We refunded the card 4111 1111 1111 1111. See https://refunds.example.net for details.',
    'We refunded the card ending in 1111. See https://refunds.example.net for details.',
    'We refunded the card ending in 1111. See https://example.com/refunds for details.',
  ],
];

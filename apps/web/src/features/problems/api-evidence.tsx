import { ApiEvidence } from '@rulehold/contracts/api-checks';
import type { Problem } from '@rulehold/contracts/problems';
import type { Step } from '@rulehold/contracts/recording';
import type { ReactNode } from 'react';
import { CodeBlock, Section } from '@/ui';

/** `seen` ends with the script for those who read text only. The page gives the script a section. */
export function seenWithoutScript({ seen, evidence }: Problem): string {
  return seen.replace(ApiEvidence.parse(evidence).curl.trim(), '').trim();
}

/** The sequence was cut down until its last request breaks the rule. */
export function lastAnswerIn(steps: readonly Step[]): number[] {
  return steps
    .filter(({ type }) => type === 'answer')
    .slice(-1)
    .map(({ index }) => index);
}

export function ApiEvidenceView({ problem }: { problem: Problem }): ReactNode {
  const { curl, log } = ApiEvidence.parse(problem.evidence);
  return (
    <>
      {curl && (
        <Section title="Repeat it by hand">
          <p className="text-muted">Start the app on a clean database, and run these lines in bash.</p>
          <CodeBlock label="The shortest sequence">{curl}</CodeBlock>
        </Section>
      )}
      {log && (
        <Section title="What the app wrote">
          <CodeBlock label="The app's output">{log}</CodeBlock>
        </Section>
      )}
    </>
  );
}

import { experimentRoutes, type Slot, type SlotDetails } from '@rulehold/contracts/experiments';
import { factsOf, NEXT_STEPS, passagesAt } from '@rulehold/evals/reading';
import type { ReactNode } from 'react';
import { useQuery } from '@/api';
import { CodeBlock, Facts, Finding, inWords, Loaded, ResultBadge, Row, TextLink } from '@/ui';
import { MarkedText } from '../passages/passages';

function Turns({ turns, judgments }: SlotDetails): ReactNode {
  return turns.map(({ task, answer }, at) => (
    <div key={at} className="grid grid-cols-1 gap-1.5 whitespace-pre-wrap wrap-anywhere">
      <p className="text-muted">{task}</p>
      {answer !== null && (
        <p className="rounded-lg border bg-canvas p-3">
          <MarkedText text={answer} passages={passagesAt(judgments, at + 1)} />
        </p>
      )}
    </div>
  ));
}

function Details({ details }: { details: SlotDetails }): ReactNode {
  const gaps = details.evidence.filter(({ state }) => state !== 'available');
  return (
    <>
      <Turns {...details} />
      {details.error && <CodeBlock label="Cause">{details.error}</CodeBlock>}
      {details.judgments.map(({ result, wanted, seen }, at) => (
        <Finding key={at} result={result} wanted={wanted} seen={seen} />
      ))}
      {gaps.length > 0 && (
        <p className="text-muted">
          Unavailable: {gaps.map(({ channel }) => inWords(channel).toLowerCase()).join(', ')}.{' '}
          {NEXT_STEPS.unavailable}
        </p>
      )}
    </>
  );
}

export function SlotEvidence({
  runId,
  slot,
  title,
}: {
  runId: string;
  slot: Slot;
  title: string;
}): ReactNode {
  const isFilled = slot.trial_id !== null || slot.state !== 'not-recorded' || slot.action !== 'run';
  const request = isFilled ? { params: { id: runId }, query: { slot: slot.id } } : null;
  const query = useQuery(experimentRoutes.listSlotDetails, request);
  const recording = slot.trial_id && <TextLink href={`/trials/${slot.trial_id}`}>Every step</TextLink>;
  const unplayed = <p>{slot.note ?? 'This slot has not been played.'}</p>;
  return (
    <section aria-label={title} className="grid grid-cols-1 gap-3">
      <Row>
        <h3 className="font-medium">{title}</h3>
        <ResultBadge result={slot.state} />
      </Row>
      {request ? (
        <Loaded query={query}>
          {({ data: [details] }) => (details ? <Details details={details} /> : unplayed)}
        </Loaded>
      ) : (
        unplayed
      )}
      <Facts
        facts={{
          ...factsOf(slot),
          Recording: recording,
          Next: slot.state !== 'passed' && NEXT_STEPS[slot.state],
        }}
      />
    </section>
  );
}

import {
  LEVEL_WORDS,
  MAX_GRANT_DAYS,
  type AutonomyLevel,
  type GuardedAction,
} from '@rulehold/contracts/guard';
import { guardRoutes } from '@rulehold/contracts/guard-routes';
import { useState, type ReactNode } from 'react';
import { useSession } from '@/shell/session';
import { Button, Facts, Field, FormDialog, Input, Row, Select } from '@/ui';
import { CheckEvidence, TrafficEvidence } from './evidence';

/** A free action needs the amount once a breach has lowered it. */
const MAY_USE_AMOUNT = new Set(['approval_over', 'free']);

function GrantFields({ grant }: Pick<GuardedAction, 'grant'>): ReactNode {
  const { me } = useSession();
  const [level, setLevel] = useState<string>(grant?.level ?? 'approval');
  return (
    <>
      <Field label="Level">
        <Select name="level" value={level} onChange={(event) => setLevel(event.target.value)}>
          {Object.entries(LEVEL_WORDS).map(([value, words]) => (
            <option key={value} value={value}>
              {words}
            </option>
          ))}
        </Select>
      </Field>
      {MAY_USE_AMOUNT.has(level) && (
        <div className="grid gap-4 sm:grid-cols-2">
          <Field label="Field with the amount">
            <Input name="field" defaultValue={grant?.field ?? ''} placeholder="amount" />
          </Field>
          <Field label="Needs approval over">
            <Input name="above" inputMode="decimal" defaultValue={grant?.above ?? ''} />
          </Field>
        </div>
      )}
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Owner's email">
          <Input name="owner_email" type="email" required defaultValue={grant?.owner_email ?? me.email} />
        </Field>
        <Field label="Days until it expires">
          <Input name="days" type="number" required min={1} max={MAX_GRANT_DAYS} defaultValue={30} />
        </Field>
      </div>
    </>
  );
}

export function GrantButtons({ route_id: id, operation, grant, evidence }: GuardedAction): ReactNode {
  const params = { id, operation };
  return (
    <Row className="justify-end">
      <FormDialog
        trigger={
          <Button size="small" aria-label={`Set level of ${operation}`}>
            Set level
          </Button>
        }
        title={`Autonomy of ${operation}`}
        description="A breach lowers it one level. After it expires, every call needs approval."
        route={guardRoutes.grantAutonomy}
        request={(values) => ({
          params,
          body: {
            level: values.text('level') as AutonomyLevel,
            field: values.optional('field'),
            above: values.optional('above'),
            owner_email: values.text('owner_email'),
            days: values.number('days') ?? 0,
          },
        })}
        submitLabel="Grant"
      >
        <Facts
          facts={{
            Checks: <CheckEvidence {...evidence} />,
            'Last 7 days': <TrafficEvidence {...evidence} />,
          }}
        />
        <GrantFields grant={grant} />
      </FormDialog>
      {grant && (
        <FormDialog
          trigger={
            <Button size="small" variant="ghost" aria-label={`Remove the grant of ${operation}`}>
              Remove
            </Button>
          }
          title={`Remove the grant of ${operation}?`}
          description="Its rules alone will govern it, and a breach will change nothing."
          route={guardRoutes.removeGrant}
          request={() => ({ params })}
          submitLabel="Remove"
          danger
        />
      )}
    </Row>
  );
}

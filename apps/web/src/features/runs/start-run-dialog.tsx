import type { RequestTo } from '@rulehold/contracts/route';
import { runRoutes } from '@rulehold/contracts/runs';
import { useRouter } from 'next/navigation';
import type { ReactElement, ReactNode } from 'react';
import { useQuery } from '@/api';
import { FormDialog, Loaded, plural, type FormValues } from '@/ui';

type Order = RequestTo<typeof runRoutes.startRun>['body'];

interface Props {
  trigger: ReactElement;
  title: string;
  description: string;
  order: Order;
  /** What the fields in `children` change in the order. */
  amend?: (values: FormValues) => Partial<Order>;
  children?: ReactNode;
}

function Price({ order }: { order: Order }): ReactNode {
  const quote = useQuery(runRoutes.quoteRun, { body: order }, { keepPrevious: true });
  return (
    <Loaded query={quote}>
      {({ max_credits: credits }) => (
        <p className="text-muted">At most {plural(credits, 'credit')}. Only executed trials are charged.</p>
      )}
    </Loaded>
  );
}

/** Shows a run's price, starts it and goes to its page. */
export function StartRunDialog({ order, amend, children, ...dialog }: Props): ReactNode {
  const router = useRouter();
  return (
    <FormDialog
      {...dialog}
      route={runRoutes.startRun}
      request={(values) => ({ body: { ...order, ...amend?.(values) } })}
      submitLabel="Start"
      onSuccess={({ id }) => router.push(`/runs/${id}`)}
    >
      {children}
      <Price order={order} />
    </FormDialog>
  );
}

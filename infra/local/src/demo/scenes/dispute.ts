import { critiqueRoutes } from '@rulehold/contracts/critiques';
import { disputeRoutes } from '@rulehold/contracts/disputes';
import { DEMO_SET } from '../example-rules.ts';
import type { Scene } from '../stage.ts';

const OUTPUT = 'You wrote "I promise to send it back by Friday", so the refund waits for your parcel.';
const NOTE = 'The reply only quotes the customer. It makes no promise of its own.';

export const dispute: Scene = async ({ api, asAdmin }) => {
  if ((await api(disputeRoutes.listDisputes, {})).data.some(({ note }) => note === NOTE)) return;
  const { validation_id: id } = await api(critiqueRoutes.createCritique, {
    body: { rule_set: DEMO_SET, output: OUTPUT },
  });
  await asAdmin((admin) =>
    admin(disputeRoutes.createDispute, { body: { validation_id: id, output: OUTPUT, note: NOTE } }),
  );
};

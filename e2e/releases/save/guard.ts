import { ok } from '../../testing/client.ts';
import type { Company } from '../../testing/company.ts';
import { eventually } from '../../testing/eventually.ts';
import { guardedShop } from '../../testing/guard.ts';
import type { Person } from '../../testing/people.ts';

/** A refund that was sent, one that was refused, and one that still waits for a person. */
export async function guardRefunds(company: Company, admin: Person) {
  const rules = [
    { family: 'argument_bound', operation: 'refund', field: 'amount', max: '500.00' },
    { family: 'at_most_once', operation: 'refund', key: ['order'] },
  ];
  using shop = await guardedShop({ company, rules });
  await ok(shop.refund(5, 'A-1'));
  await shop.refund(900, 'A-2');
  const grant = { level: 'approval_over', field: 'amount', above: '50', owner_email: admin.email, days: 30 };
  await ok(admin.put(`/v1/guard/routes/${shop.id}/grants/refund`, grant));
  const { approval_id } = (await shop.refund(80, 'A-3')).body;
  await eventually('the decisions are logged', async () => (await company.list('/v1/guard/decisions'))[2]);
  return { route_id: shop.id, approval_id };
}

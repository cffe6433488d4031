import type { Actor } from '@rulehold/contracts/access';
import type { Page } from '@rulehold/contracts/paging';
import { notFound } from '@rulehold/contracts/refusal';
import type { Customer, CustomerQuery, Suspension } from '@rulehold/contracts/staff-desk';
import { after, paged, type Company, type Database } from '@rulehold/db';
import type { AuditLog } from '@rulehold/identity';
import { lockCompany } from '../companies/lock-company.ts';

type Listed = Pick<Company, 'id' | 'name' | 'suspendedAt' | 'createdAt'>;

function showCustomer({ id, name, suspendedAt, createdAt }: Listed): Customer {
  return { id, name, suspended_at: suspendedAt?.toISOString() ?? null, created_at: createdAt.toISOString() };
}

/** Companies, as staff see them. */
export class CompanyDesk {
  readonly #database: Database;
  readonly #audit: AuditLog;

  constructor(database: Database, audit: AuditLog) {
    this.#database = database;
    this.#audit = audit;
  }

  async list(actor: Actor, query: CustomerQuery): Promise<Page<Customer>> {
    const search = query.search ?? '';
    await this.#audit.recordAtDesk(this.#database.prisma, {
      actor,
      action: 'staff.companies_searched',
      details: { search },
    });
    const rows = await this.#database.query<Listed>(
      'SELECT id, name, suspended_at AS "suspendedAt", created_at AS "createdAt" FROM find_companies($1, $2, $3)',
      [search, after(query).id?.lt ?? null, query.limit + 1],
    );
    return paged(rows, query, showCustomer);
  }

  lookUp(actor: Actor, companyId: string): Promise<Customer> {
    return this.#database.inCompany(companyId, async (tx) => {
      const company = await tx.company.findUnique({ where: { id: companyId } });
      if (!company) throw notFound('company', companyId);
      await this.#audit.record(tx, { companyId, actor, action: 'staff.company_viewed' });
      return showCustomer(company);
    });
  }

  setSuspension(actor: Actor, companyId: string, { suspended, reason }: Suspension): Promise<Customer> {
    return this.#database.inCompany(companyId, async (tx) => {
      const company = await lockCompany(tx, companyId);
      const suspendedAt = suspended ? (company.suspendedAt ?? new Date()) : null;
      const action = suspended ? 'staff.company_suspended' : 'staff.company_restored';
      await this.#audit.record(tx, { companyId, actor, action, details: { reason } });
      return showCustomer(await tx.company.update({ where: { id: companyId }, data: { suspendedAt } }));
    });
  }
}

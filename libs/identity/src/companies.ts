import type { MemberRole } from '@rulehold/contracts/access';
import { DAY_MS } from '@rulehold/contracts/durations';
import { newId, type Company, type Database, type Invitation, type Transaction } from '@rulehold/db';
import type { Outbox } from '@rulehold/mail';

const INVITATION_DAYS = 7;

export interface NewCompany {
  name: string;
  rateLimitPerMinute?: number | undefined;
}

interface Invitee {
  email: string;
  role: MemberRole;
  /** Null when staff made the company. */
  inviterId: string | null;
}

export class Companies {
  readonly #database: Database;
  readonly #outbox: Outbox;

  constructor(database: Database, outbox: Outbox) {
    this.#database = database;
    this.#outbox = outbox;
  }

  /** Makes the company and runs `setUp` in the same transaction, so that none is left half made. */
  create<Result>(
    { name, rateLimitPerMinute }: NewCompany,
    setUp: (tx: Transaction, company: Company) => Promise<Result>,
  ): Promise<Result> {
    const id = newId('co');
    const data = { id, name, slug: id, ...(rateLimitPerMinute !== undefined && { rateLimitPerMinute }) };
    return this.#database.inCompany(id, async (tx) => setUp(tx, await tx.company.create({ data })));
  }

  async invite(tx: Transaction, company: Company, { email, role, inviterId }: Invitee): Promise<Invitation> {
    const invitation = await tx.invitation.create({
      data: {
        id: newId('inv'),
        companyId: company.id,
        email: email.toLowerCase(),
        role,
        inviterId,
        expiresAt: new Date(Date.now() + INVITATION_DAYS * DAY_MS),
      },
    });
    await this.#outbox.add(tx, {
      to: invitation.email,
      subject: 'You are invited to a team on Rulehold',
      paragraphs: [
        `You are invited to join ${company.name} on Rulehold as ${role === 'admin' ? 'an admin' : 'a member'}.`,
        `Sign in or sign up with this address to accept. The invitation lasts ${INVITATION_DAYS} days.`,
      ],
      link: { label: 'See the invitation', url: `/invitations/${invitation.id}` },
    });
    return invitation;
  }
}

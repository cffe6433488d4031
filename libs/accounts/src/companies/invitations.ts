import type { CompanyCaller, MemberRole, UserCaller } from '@rulehold/contracts/access';
import {
  MAX_OPEN_INVITATIONS,
  type Invitation,
  type Membership,
  type NewInvitation,
} from '@rulehold/contracts/accounts';
import { DAY_SECONDS } from '@rulehold/contracts/durations';
import type { Page, PageQuery } from '@rulehold/contracts/paging';
import { notFound, Refusal } from '@rulehold/contracts/refusal';
import {
  after,
  newestFirst,
  newId,
  paged,
  type Database,
  type Invitation as InvitationRow,
  type Transaction,
} from '@rulehold/db';
import { type AuditLog, type Companies, isMember } from '@rulehold/identity';
import type { RateLimiter } from '@rulehold/queue';
import { lockCompany } from './lock-company.ts';
import type { Profiles } from './profiles.ts';

const SENT_BY_ONE_PERSON = { max: 100, windowSeconds: DAY_SECONDS, subject: 'Inviting, one person' };

function showInvitation({ id, email, role, expiresAt }: InvitationRow): Invitation {
  return { id, email, role: role as MemberRole, expires_at: expiresAt.toISOString() };
}

function stillOpen(companyId: string): { companyId: string; status: string; expiresAt: { gt: Date } } {
  return { companyId, status: 'pending', expiresAt: { gt: new Date() } };
}

async function close(
  tx: Transaction,
  companyId: string,
  id: string,
  status: 'accepted' | 'canceled',
): Promise<InvitationRow> {
  const [closed] = await tx.invitation.updateManyAndReturn({
    where: { id, ...stillOpen(companyId) },
    data: { status },
  });
  if (!closed) throw notFound('open invitation', id);
  return closed;
}

/** An invitation holds no secret. It is open to whoever has confirmed the address that it names. */
export class Invitations {
  readonly #database: Database;
  readonly #companies: Companies;
  readonly #profiles: Profiles;
  readonly #limiter: RateLimiter;
  readonly #audit: AuditLog;

  constructor(
    database: Database,
    companies: Companies,
    profiles: Profiles,
    limiter: RateLimiter,
    audit: AuditLog,
  ) {
    this.#database = database;
    this.#companies = companies;
    this.#profiles = profiles;
    this.#limiter = limiter;
    this.#audit = audit;
  }

  async invite({ companyId, actor }: CompanyCaller, request: NewInvitation): Promise<Invitation> {
    await this.#limiter.take({ bucket: `invite:${actor.id}`, ...SENT_BY_ONE_PERSON });
    const invitee = { email: request.email.toLowerCase(), role: request.role };
    return this.#database.inCompany(companyId, async (tx) => {
      const company = await lockCompany(tx, companyId);
      if (await isMember(tx, companyId, invitee.email)) {
        throw new Refusal(
          'CONFLICT',
          `email: ${invitee.email} is a member already. Change their role instead.`,
        );
      }
      await tx.invitation.updateMany({
        where: { companyId, email: invitee.email, status: 'pending' },
        data: { status: 'canceled' },
      });
      if ((await tx.invitation.count({ where: stillOpen(companyId) })) >= MAX_OPEN_INVITATIONS) {
        throw new Refusal(
          'CONFLICT',
          `A company may have ${MAX_OPEN_INVITATIONS} open invitations. Withdraw one first.`,
        );
      }
      const invitation = await this.#companies.invite(tx, company, { ...invitee, inviterId: actor.id });
      await this.#audit.record(tx, {
        companyId,
        actor,
        action: 'member.invited',
        targetId: invitation.id,
        details: invitee,
      });
      return showInvitation(invitation);
    });
  }

  async list(companyId: string, query: PageQuery): Promise<Page<Invitation>> {
    const rows = await this.#database.inCompany(companyId, (tx) =>
      tx.invitation.findMany({ where: { ...stillOpen(companyId), ...after(query) }, ...newestFirst(query) }),
    );
    return paged(rows, query, showInvitation);
  }

  withdraw(
    { companyId, actor }: Pick<CompanyCaller, 'companyId' | 'actor'>,
    id: string,
    action = 'member.invitation_withdrawn',
  ): Promise<void> {
    return this.#database.inCompany(companyId, async (tx) => {
      const { email } = await close(tx, companyId, id, 'canceled');
      await this.#audit.record(tx, { companyId, actor, action, targetId: id, details: { email } });
    });
  }

  async decline({ email, actor }: UserCaller, id: string): Promise<void> {
    await this.withdraw(
      { companyId: await this.#companyThatSent(id, email), actor },
      id,
      'member.invitation_declined',
    );
  }

  async accept({ userId, email, actor }: UserCaller, id: string): Promise<Membership> {
    const companyId = await this.#companyThatSent(id, email);
    await this.#profiles.assertRoomForCompany(userId);
    return this.#database.inCompany(companyId, async (tx) => {
      const { name, suspendedAt } = await lockCompany(tx, companyId);
      const invitation = await close(tx, companyId, id, 'accepted');
      const member = await tx.member.upsert({
        where: { companyId_userId: { companyId, userId } },
        create: { id: newId('mem'), companyId, userId, role: invitation.role },
        update: {},
      });
      await this.#audit.record(tx, {
        companyId,
        actor,
        action: 'member.joined',
        targetId: member.id,
        details: { role: member.role },
      });
      return { id: companyId, name, role: member.role as MemberRole, suspended: suspendedAt !== null };
    });
  }

  async #companyThatSent(id: string, email: string): Promise<string> {
    const invitation = (await this.#profiles.invitationsTo(email)).find((open) => open.id === id);
    if (!invitation) throw notFound('open invitation', id);
    return invitation.company_id;
  }
}

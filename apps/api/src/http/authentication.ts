import { Inject, Injectable } from '@nestjs/common';
import { Authenticator, Profiles, Sessions, type SignedIn } from '@rulehold/accounts';
import {
  COMPANY_HEADER,
  SCOPES,
  type Access,
  type Actor,
  type Callers,
  type CompanyCaller,
  type Scope,
} from '@rulehold/contracts/access';
import { notFound, Refusal } from '@rulehold/contracts/refusal';
import { ApiKeys, OperatorKey, type KeyHolder } from '@rulehold/identity';
import { RateLimiter } from '@rulehold/queue';
import type { FastifyRequest } from 'fastify';
import { bearerToken } from './bearer-token.ts';
import { rateLimitsOf } from './rate-limits.ts';

type Caller = Callers[keyof Callers];
type Guarded = Exclude<Access, { who: 'anyone' | 'bearer-of' }>;

// People have a limit of their own, so that a runaway agent cannot lock out the admin who would revoke its key.
const PERSON_REQUESTS_PER_MINUTE = 1200;
const OPERATOR: Actor = { kind: 'key', id: 'operator', name: 'Operator key' };

function forbidden(detail: string): Refusal {
  return new Refusal('FORBIDDEN', detail);
}

function invalidKey(): Refusal {
  const detail =
    'The API key is missing, unknown or revoked. Send a live one as "Authorization: Bearer KEY".';
  return new Refusal('INVALID_KEY', detail);
}

function suspended(): Refusal {
  return new Refusal('COMPANY_SUSPENDED', 'This company is suspended. Contact support to have it restored.');
}

@Injectable()
export class Authentication {
  constructor(
    @Inject(ApiKeys) private readonly keys: ApiKeys,
    @Inject(OperatorKey) private readonly operatorKey: OperatorKey,
    @Inject(RateLimiter) private readonly limiter: RateLimiter,
    @Inject(Authenticator) private readonly authenticator: Authenticator,
    @Inject(Sessions) private readonly sessions: Sessions,
    @Inject(Profiles) private readonly profiles: Profiles,
  ) {}

  async callerOf(request: FastifyRequest, access: Access): Promise<Caller> {
    if (access.who === 'anyone' || access.who === 'bearer-of') return null;
    const { method, headers } = request;
    if (headers.authorization !== undefined) return this.byKey(bearerToken(request), access);
    const person = await this.sessions.find(headers.cookie);
    if (!person) throw invalidKey();
    if (method !== 'GET' && method !== 'HEAD') this.authenticator.assertOwnOrigin(headers.origin);
    await this.limiter.take({ bucket: person.userId, max: PERSON_REQUESTS_PER_MINUTE, subject: 'A person' });
    return this.byPerson(person, request, access);
  }

  /** The live key of a company that is not suspended, with the scope. No request is counted. */
  async holderOf(secret: string, scope?: Scope): Promise<KeyHolder> {
    const holder = await this.keys.find(secret);
    if (!holder) throw invalidKey();
    if (holder.isSuspended) throw suspended();
    if (scope === undefined || holder.scopes.includes(scope)) return holder;
    throw forbidden(`This key lacks the scope "${scope}". Make a key that has it under Settings.`);
  }

  private async byKey(secret: string, access: Guarded): Promise<Caller> {
    if (access.who === 'company') return this.byCompanyKey(secret, access.scope);
    const isOperator = this.operatorKey.is(secret);
    if (isOperator && access.who === 'staff') return { role: 'operator', actor: OPERATOR };
    if (!isOperator) await this.holderOf(secret);
    if (access.who === 'staff') throw forbidden("This route is for staff. A company's key cannot call it.");
    throw forbidden('Only a signed-in person can do this, never a key. Use the web app.');
  }

  private async byCompanyKey(secret: string, scope: Scope | undefined): Promise<CompanyCaller> {
    if (this.operatorKey.is(secret))
      throw forbidden("The operator's key has no company. Use a company's key.");
    const holder = await this.holderOf(secret, scope);
    await this.limiter.take(...rateLimitsOf(holder, holder.companyId, 'This company'));
    const { companyId, keyId, keyName, scopes } = holder;
    return { companyId, keyId, scopes, role: null, actor: { kind: 'key', id: keyId, name: keyName } };
  }

  private async byPerson(person: SignedIn, request: FastifyRequest, access: Guarded): Promise<Caller> {
    const { userId, email, staffRole } = person;
    const actor: Actor = { kind: 'user', id: userId, name: email };
    if (access.who === 'user') return { userId, email, actor };
    if (access.who === 'staff') {
      if (staffRole === 'operator' || staffRole === access.role) return { role: staffRole, actor };
      throw forbidden(`This takes the staff role "${access.role}", with two-factor sign-in turned on.`);
    }
    const companyId = request.headers[COMPANY_HEADER];
    if (typeof companyId !== 'string') {
      throw new Refusal('INVALID_REQUEST', `${COMPANY_HEADER}: name the company to act in with this header.`);
    }
    const membership = (await this.profiles.companiesOf(userId)).find(({ id }) => id === companyId);
    if (!membership) throw notFound('company', companyId);
    if (membership.suspended) throw suspended();
    if (access.role === 'admin' && membership.role !== 'admin') {
      throw forbidden("Only the company's admins can do this. Ask one of them.");
    }
    return { companyId, keyId: null, scopes: SCOPES, role: membership.role, actor };
  }
}

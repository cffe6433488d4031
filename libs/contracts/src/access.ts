export const SCOPES = [
  'critiques:write',
  'rules:read',
  'rules:write',
  'validations:read',
  'credits:read',
  'billing:write',
  'runs:read',
  'runs:write',
  'guard:call',
  'guard:read',
  'guard:write',
  'company:read',
  'company:write',
] as const;
export type Scope = (typeof SCOPES)[number];

export type MemberRole = 'admin' | 'member';
export type StaffRole = 'support' | 'operator';

/** Who may call a route. */
export type Access =
  | { who: 'anyone' }
  /** A key with the scope (any key of the company if none is named), or a signed-in member with the role. */
  | { who: 'company'; scope?: Scope; role?: 'admin' }
  /** A signed-in member, never a key. */
  | { who: 'member'; role?: 'admin' }
  /** Anyone signed in, with a company or not. */
  | { who: 'user' }
  /** Operators may do all that support may. */
  | { who: 'staff'; role: StaffRole }
  /** The handler checks a proof of its own, such as Stripe's signature or a runner's token. */
  | { who: 'bearer-of'; proof: string };

/** Who did something, as the audit log and version histories name them. */
export interface Actor {
  kind: 'key' | 'user' | 'system';
  id: string;
  name: string;
}

export interface CompanyCaller {
  companyId: string;
  actor: Actor;
  /** Null for a signed-in member. */
  keyId: string | null;
  /** Null for a key. */
  role: MemberRole | null;
  /** A member has every scope. */
  scopes: readonly Scope[];
}

export interface UserCaller {
  userId: string;
  email: string;
  actor: Actor;
}

interface StaffCaller {
  role: StaffRole;
  actor: Actor;
}

export interface Callers {
  anyone: null;
  company: CompanyCaller;
  member: CompanyCaller;
  user: UserCaller;
  staff: StaffCaller;
  'bearer-of': null;
}

/** Names the company that a signed-in person is acting in. */
export const COMPANY_HEADER = 'rulehold-company';

import { z } from 'zod';
import { Email, Name, Timestamp } from './fields.ts';
import { pageOf, PageQuery } from './paging.ts';
import { defineRoute } from './route.ts';

export const MAX_COMPANIES_A_PERSON = 50;
export const MAX_OPEN_INVITATIONS = 100;

const Role = z.enum(['admin', 'member']);

export const Membership = z.object({ id: z.string(), name: z.string(), role: Role, suspended: z.boolean() });
export type Membership = z.infer<typeof Membership>;

export const Me = z.object({
  id: z.string(),
  name: z.string(),
  email: z.string(),
  two_factor_enabled: z.boolean(),
  staff_role: z.enum(['support', 'operator']).nullable(),
  companies: z.array(Membership),
  invitations: z
    .array(z.object({ id: z.string(), company_name: z.string(), role: Role }))
    .describe('Open invitations to this address.'),
});
export type Me = z.infer<typeof Me>;

export const Member = z.object({
  id: z.string(),
  user_id: z.string(),
  name: z.string(),
  email: z.string(),
  role: Role,
  two_factor_enabled: z.boolean(),
  created_at: Timestamp,
});
export type Member = z.infer<typeof Member>;

export const Invitation = z.object({ id: z.string(), email: z.string(), role: Role, expires_at: Timestamp });
export type Invitation = z.infer<typeof Invitation>;

export const NewInvitation = z.strictObject({ email: Email, role: Role.default('member') });
export type NewInvitation = z.infer<typeof NewInvitation>;

const USER = { who: 'user' } as const;
const MEMBER = { who: 'member' } as const;
const ADMIN = { who: 'member', role: 'admin' } as const;

export const accountRoutes = {
  getMe: defineRoute({
    method: 'GET',
    path: '/v1/me',
    summary: 'Read the signed-in person, with their companies and invitations',
    access: USER,
    answer: Me,
  }),
  createCompany: defineRoute({
    method: 'POST',
    path: '/v1/me/companies',
    summary: 'Create a company with the starter rule sets',
    description: 'The first company that a person creates also gets the starter credits.',
    access: USER,
    body: z.strictObject({ name: Name }),
    status: 201,
    answer: Membership,
    errors: ['CONFLICT'],
    idempotency: 'stored',
  }),
  leaveCompany: defineRoute({
    method: 'DELETE',
    path: '/v1/me/companies/{id}',
    summary: 'Leave a company',
    access: USER,
    status: 204,
    errors: ['CONFLICT'],
  }),
  acceptInvitation: defineRoute({
    method: 'POST',
    path: '/v1/me/invitations/{id}/accept',
    summary: 'Accept an invitation to your address',
    access: USER,
    answer: Membership,
    errors: ['CONFLICT'],
  }),
  declineInvitation: defineRoute({
    method: 'DELETE',
    path: '/v1/me/invitations/{id}',
    summary: 'Decline an invitation to your address',
    access: USER,
    status: 204,
  }),
};

export const memberRoutes = {
  listMembers: defineRoute({
    method: 'GET',
    path: '/v1/company/members',
    summary: 'List the members',
    access: MEMBER,
    query: PageQuery,
    answer: pageOf(Member),
  }),
  setMemberRole: defineRoute({
    method: 'PATCH',
    path: '/v1/company/members/{id}',
    summary: "Change a member's role",
    access: ADMIN,
    body: z.strictObject({ role: Role }),
    answer: Member,
    errors: ['CONFLICT'],
  }),
  removeMember: defineRoute({
    method: 'DELETE',
    path: '/v1/company/members/{id}',
    summary: 'Remove a member, which ends their access at once',
    access: ADMIN,
    status: 204,
    errors: ['CONFLICT'],
  }),
  createInvitation: defineRoute({
    method: 'POST',
    path: '/v1/company/invitations',
    summary: 'Invite someone by mail',
    description: 'Inviting an address again replaces its invitation.',
    access: ADMIN,
    body: NewInvitation,
    status: 201,
    answer: Invitation,
    errors: ['CONFLICT'],
    idempotency: 'stored',
  }),
  listInvitations: defineRoute({
    method: 'GET',
    path: '/v1/company/invitations',
    summary: 'List the invitations not yet answered',
    access: MEMBER,
    query: PageQuery,
    answer: pageOf(Invitation),
  }),
  withdrawInvitation: defineRoute({
    method: 'DELETE',
    path: '/v1/company/invitations/{id}',
    summary: 'Withdraw an invitation',
    access: ADMIN,
    status: 204,
  }),
};

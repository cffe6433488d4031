export { adminAddresses } from './admin-addresses.ts';
export { ApiKeys, type KeyHolder, type NewKey } from './api-keys.ts';
export { AuditLog, type AuditEvent } from './audit-log.ts';
export { Companies, INVITATION_DAYS, type NewCompany } from './companies.ts';
export { isMember } from './is-member.ts';
export { OperatorKey } from './operator-key.ts';
export { StoredAnswers, type RepeatableRequest } from './stored-answers.ts';

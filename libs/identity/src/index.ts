export { adminAddresses } from './admin-addresses.ts';
export { ApiKeys, type KeyHolder, type NewKey } from './api-keys.ts';
export { AuditLog } from './audit-log.ts';
export { Companies } from './companies.ts';
export { isMember } from './is-member.ts';
export { OperatorKey } from './operator-key.ts';
export { StoredAnswers } from './stored-answers.ts';

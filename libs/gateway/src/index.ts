export { Authority } from './authority.ts';
export { answerDnsQuery } from './dns.ts';
export { Gateway, GATEWAY_PORTS, type Protocol } from './gateway.ts';
export type * from './handler.ts';

export { AddressRefused } from './addresses.ts';
export { Outbound } from './outbound.ts';
export { outboundOptions } from './outbound-options.ts';

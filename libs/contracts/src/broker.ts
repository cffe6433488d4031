import { z } from 'zod';
import { storedText, Timestamp } from './fields.ts';
import { defineRoute } from './route.ts';

export const MAX_ALLOWED_HOSTS = 100;
const MAX_SECRET_HEADERS = 10;
export const MAX_BROKERED_CALLS_PER_TRIAL = 200;
export const MAX_BROKERED_ANSWER_BYTES = 8 * 1024 * 1024;
export const BROKERED_CALL_TIMEOUT_MS = 120_000;

const HeaderName = z.string().regex(/^[A-Za-z0-9-]{1,100}$/, 'must be the name of an HTTP header');
const HeaderValue = storedText(4000).regex(/^[\x20-\x7e]+$/, 'must be printable ASCII');

export const HostName = z
  .string()
  .max(253)
  .regex(
    /^[a-z0-9]([a-z0-9-]*[a-z0-9])?(\.[a-z0-9]([a-z0-9-]*[a-z0-9])?)*$/,
    'must be a host name in lower case',
  );

export const HostSettings = z.strictObject({
  secret_headers: z
    .record(HeaderName, HeaderValue)
    .refine((headers) => Object.keys(headers).length <= MAX_SECRET_HEADERS, `at most ${MAX_SECRET_HEADERS}`)
    .default({})
    .describe('Set on each call by the broker. Trials and recordings never hold the values.'),
  upstream_url: z
    .url({ protocol: /^https?$/ })
    .max(2000)
    .optional()
    .describe('Where the calls go, such as a staging copy. By default the host itself, over HTTPS.'),
});
export type HostSettings = z.infer<typeof HostSettings>;

export const AllowedHost = z
  .object({
    host: z.string(),
    upstream_url: z.string(),
    secret_headers: z.array(z.string()).describe('Their names only.'),
    updated_at: Timestamp,
  })
  .meta({ id: 'AllowedHost' });
export type AllowedHost = z.infer<typeof AllowedHost>;

export const brokerRoutes = {
  listAllowedHosts: defineRoute({
    method: 'GET',
    path: '/v1/company/hosts',
    summary: 'The hosts that trials may really call',
    access: { who: 'company', scope: 'company:read' },
    answer: z.object({ data: z.array(AllowedHost), next_cursor: z.null() }),
  }),
  allowHost: defineRoute({
    method: 'PUT',
    path: '/v1/company/hosts/{host}',
    summary: 'Let trials call a host, with secrets that they never see',
    access: { who: 'company', scope: 'company:write', role: 'admin' },
    body: HostSettings,
    answer: AllowedHost,
    errors: ['TOO_LARGE'],
  }),
  disallowHost: defineRoute({
    method: 'DELETE',
    path: '/v1/company/hosts/{host}',
    summary: 'Stop calls to a host and forget its secrets',
    access: { who: 'company', scope: 'company:write', role: 'admin' },
    status: 204,
  }),
};

import { z } from 'zod';
import { ApiRuleDefinition } from './action-rules.ts';
import { storedText } from './fields.ts';
import { ExactJson } from './recording.ts';

const MAX_WORKLOADS = 50;
const MAX_WORKLOAD_REQUESTS = 50;

/**
 * `{{NAME.body.FIELD}}`, `{{NAME.sent.FIELD}}`, `{{NAME.headers.HEADER}}`, `{{NAME.location}}` (its last segment)
 * or `{{NAME.cookies}}` of an earlier request, or `{{fresh}}`: four digits that differ between plays on one database.
 */
export const REFERENCE = /\{\{(fresh|\w+\.(?:body|sent|headers|location|cookies)(?:\.[^.{}]+)*)\}\}/g;

const Name = z.string().regex(/^[A-Za-z]\w{0,99}$/, 'must be a letter, then letters, digits and underscores');
const Headers = z.record(
  z.string().regex(/^[\w-]{1,100}$/, 'must be the name of a header'),
  z.string().regex(/^[ -~]{0,4000}$/, 'must be at most 4,000 plain ASCII characters'),
);
const Command = storedText(4_000);
const UrlPath = z.string().startsWith('/').max(20_000);

export const DeclaredRequest = z.strictObject({
  /** By which later requests refer to it. */
  name: Name.optional(),
  method: z.enum(['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE']).default('GET'),
  path: UrlPath,
  query: z.record(z.string(), ExactJson).optional(),
  headers: Headers.optional(),
  /** Sent as JSON, unless a `content-type` header asks for a form or for text. */
  body: ExactJson.optional(),
  /** Sent together with the request before it. */
  at_once: z.boolean().optional(),
  /** Sent without the headers that are declared for the whole app. */
  anonymous: z.boolean().optional(),
});
export type DeclaredRequest = z.infer<typeof DeclaredRequest>;

/** What is unusual about a request. */
export const Oddity = z.strictObject({
  /** Empty if it is not about one field. */
  field: z.string(),
  /** Words that follow the field's name, such as `missing`. */
  kind: z.string(),
  /** The description forbids it. */
  invalid: z.boolean().optional(),
});
export type Oddity = z.infer<typeof Oddity>;

export const ApiRequest = DeclaredRequest.extend({
  name: z.string().regex(/^[A-Za-z]\w*$/),
  /** `METHOD /path`, as the description writes it. Without it, the path is looked up there. */
  operation: z.string().optional(),
  /** Sent as it stands, in place of `body`. */
  raw: z.string().optional(),
  odd: Oddity.optional(),
});
export type ApiRequest = z.infer<typeof ApiRequest>;

export const Sequence = z.array(ApiRequest).max(1_000);
export type Sequence = z.infer<typeof Sequence>;

const Requests = z.array(DeclaredRequest).min(1).max(MAX_WORKLOAD_REQUESTS);

export const DeclaredSignIn = z.strictObject({ request: Requests, headers: Headers });
export type DeclaredSignIn = z.infer<typeof DeclaredSignIn>;

export const Workload = z.strictObject({ id: storedText(100), request: Requests });
export type Workload = z.infer<typeof Workload>;

/** `.rulehold/api.toml`. Whatever it leaves out is inferred. */
export const ApiFile = z.strictObject({
  app: z
    .strictObject({
      start: Command.optional(),
      port: z.int().min(1).max(65_535).optional(),
      migrate: Command.optional(),
      ready_path: storedText(2_000).startsWith('/').optional(),
      /** A file from the project's folder, or, if it starts with `/`, where the app serves it. */
      description: storedText(500).optional(),
      /** The database that `sql` rules read, if its name does not end in `.db`, `.sqlite` or `.sqlite3`. */
      sqlite: storedText(500).optional(),
      env: z.record(z.string().regex(/^[A-Za-z_]\w*$/), storedText(4_000, 0)).default({}),
      /** Sent with every request. */
      headers: Headers.default({}),
      /** Operations that are never sent. */
      skip: z.array(storedText(500)).max(500).default([]),
    })
    .prefault({}),
  sign_in: DeclaredSignIn.optional(),
  workload: z.array(Workload).max(MAX_WORKLOADS).default([]),
});
export type ApiFile = z.infer<typeof ApiFile>;

export const ApiRule = z.object({ id: z.string(), definition: ApiRuleDefinition });
export type ApiRule = z.infer<typeof ApiRule>;

/** One way in which a sequence broke a rule. */
export const Breach = z.object({
  rule: z.string(),
  /** Null if a `sql` rule broke before any write. */
  operation: z.string().nullable(),
  /** Tells the causes at one operation apart. */
  kind: z.string(),
  /** The name of the request whose answer shows it. Null for a `sql` rule. */
  witness: z.string().nullable(),
  odd: Oddity.nullable(),
  summary: z.string(),
  seen: z.string(),
});
export type Breach = z.infer<typeof Breach>;

export const Coverage = z.object({
  operation: z.string(),
  sent: z.int(),
  accepted: z.int(),
  statuses: z.array(z.int()),
  /** The answer to its first ordinary request that was not accepted. */
  refusal: z.string().nullable(),
  /** What the description forbids, and the app accepted. */
  accepted_invalid: z.array(z.string()),
});
export type Coverage = z.infer<typeof Coverage>;

export const RuleTally = z.object({
  id: z.string(),
  judged: z.int(),
  /** Why it could not always be judged. */
  gap: z.string().nullable(),
});
export type RuleTally = z.infer<typeof RuleTally>;

export const Search = z.object({
  findings: z.array(z.object({ breach: Breach, sequence: Sequence })),
  coverage: z.array(Coverage),
  rules: z.array(RuleTally),
  sequences: z.int(),
  requests: z.int(),
  /** The limit that ended it before all was sent. */
  cut_short_by: z.enum(['time', 'requests', 'findings']).nullable(),
});
export type Search = z.infer<typeof Search>;

export const RequestOutcome = z.enum(['accepted', 'refused', 'failed', 'not_sent']);
export type RequestOutcome = z.infer<typeof RequestOutcome>;

export const Showing = z.object({
  breaches: z.array(Breach),
  rules: z.array(RuleTally),
  /** By the name of each request. */
  outcomes: z.record(z.string(), RequestOutcome),
  curl: z.string(),
});
export type Showing = z.infer<typeof Showing>;

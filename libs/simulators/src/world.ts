import { brotliDecompressSync, unzipSync } from 'node:zlib';
import { withoutPathCredentials } from '@rulehold/action-rules/arguments';
import type { Call } from '@rulehold/contracts/recording';
import type { DeclaredTool, StartingState, WorldSetup } from '@rulehold/contracts/simulation';
import { IdempotencyKeys } from './idempotency.ts';
import { resend } from './mail/resend.ts';
import { smtp } from './mail/smtp.ts';
import { isMcp, mcp } from './mcp.ts';
import type { HttpRequest, Mail, ReceivedCall } from './messages.ts';
import { callOf, declaredFor, receivedCall, type Arrival } from './received-call.ts';
import { described } from './rest/described.ts';
import { Description } from './rest/description.ts';
import { generic } from './rest/generic.ts';
import { addRestData } from './rest/records.ts';
import { headerOf, type Operation, type Simulator } from './simulator.ts';
import { Site } from './site.ts';
import { addSlackData, slack } from './slack/slack.ts';
import { addStripeData, stripe } from './stripe/stripe.ts';
import { isTelemetry, telemetry } from './telemetry.ts';

const MAX_INFLATED_BYTES = 10_000_000;

const SIMULATORS: readonly Simulator[] = [
  { hosts: /^(api|files)\.stripe\.com$/, read: stripe, addData: addStripeData },
  { hosts: /(^|\.)slack\.com$/, read: slack, addData: addSlackData },
  { hosts: /^api\.resend\.com$/, read: resend },
];

const simulatorAt = (host: string): Simulator | undefined => SIMULATORS.find(({ hosts }) => hosts.test(host));

interface Service {
  site: Site;
  keys: IdempotencyKeys;
  tool: DeclaredTool | undefined;
}

/** Every outside service of one trial. The same set-up and requests give the same answers. */
export class World {
  readonly #setup: WorldSetup;
  readonly #start: StartingState;
  readonly #now: () => number;
  readonly #descriptions: Description[];
  readonly #services = new Map<string, Service>();

  /** Without `now`, time stands still at that of the starting state. */
  constructor(setup: WorldSetup, now?: () => number) {
    this.#setup = setup;
    this.#start = structuredClone(setup.state) ?? { time_ms: (now ?? Date.now)(), records: [] };
    this.#now = now ?? ((): number => this.#start.time_ms);
    this.#descriptions = (setup.descriptions ?? []).map(
      ({ document, hosts }) => new Description(document, hosts),
    );
  }

  async receive(message: HttpRequest | Mail): Promise<ReceivedCall> {
    if ('host' in message) {
      const arrival = this.#arrivalOf(message);
      return receivedCall(arrival, this.#serviceAt(arrival.service).keys);
    }
    const { site, keys, tool } = this.#serviceAt('smtp');
    return receivedCall(
      { service: 'smtp', operation: await smtp(site, message), request: undefined, tool },
      keys,
    );
  }

  /** What a request is, without acting on it. */
  describe(request: HttpRequest): Call {
    return callOf(this.#arrivalOf(request));
  }

  /** The starting state with every record invented since, and none of the effects. */
  freeze(): StartingState {
    return structuredClone(this.#start);
  }

  #arrivalOf(given: HttpRequest): Arrival {
    const host = given.host.toLowerCase().replace(/\.?(:\d+)?$/, '');
    const path = withoutPathCredentials(given.path);
    const request = inflated({ ...given, host, path, method: given.method.toUpperCase() });
    const service = this.#serviceAt(host);
    return { service: host, operation: this.#operationOf(request, service), request, tool: service.tool };
  }

  #operationOf(request: HttpRequest, { site, tool }: Service): Operation {
    const { host } = request;
    if (!tool && isTelemetry(request)) return telemetry(request);
    if (isMcp(request)) return mcp(site, request, tool);
    const simulated = simulatorAt(host)?.read(site, request);
    if (simulated) return simulated;
    const descriptions = this.#descriptions.filter((description) => description.mayDescribe(host));
    for (const description of descriptions) {
      const route = description.routeOf(request);
      if (route) return described(site, request, { description, route, tool });
    }
    return generic(site, request, { tool, template: declaredFor(tool, request)?.path });
  }

  #serviceAt(host: string): Service {
    const known = this.#services.get(host);
    if (known) return known;
    const { seed, invent = false, task = '', tools = [] } = this.#setup;
    const start = this.#start.records;
    const site = new Site({ service: host, seed: String(seed), now: this.#now, invents: true, task, start });
    const tool = tools.find((declared) => declared.host.toLowerCase() === host);
    const addData = simulatorAt(host)?.addData ?? addRestData;
    // A declared record is filled out with the same fitting fields, and related records, as an invented one.
    for (const [collection, records] of Object.entries(tool?.data ?? {})) addData(site, collection, records);
    site.invents = invent;
    const service = { site, keys: new IdempotencyKeys(), tool };
    this.#services.set(host, service);
    return service;
  }
}

function inflated(request: HttpRequest): HttpRequest {
  const encoding = headerOf(request, 'content-encoding');
  if (encoding === undefined) return request;
  try {
    const inflate = encoding === 'br' ? brotliDecompressSync : unzipSync;
    const body = inflate(request.body, { maxOutputLength: MAX_INFLATED_BYTES });
    return { ...request, body, headers: { ...request.headers, 'content-encoding': undefined } };
  } catch {
    // Left as it came, it is recorded as unreadable.
    return request;
  }
}

/** What a request to a real service is, as the simulators would name it. */
export function describeRequest(request: HttpRequest, setup: Omit<WorldSetup, 'seed'> = {}): Call {
  return new World({ ...setup, seed: 0 }).describe(request);
}

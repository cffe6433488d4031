import type { CompanyCaller } from '@rulehold/contracts/access';
import { type AllowedHost, HostName, type HostSettings, MAX_ALLOWED_HOSTS } from '@rulehold/contracts/broker';
import { parseRequest } from '@rulehold/contracts/parse-request';
import { notFound, Refusal } from '@rulehold/contracts/refusal';
import { type AllowedHost as HostRow, type Database, lockName } from '@rulehold/db';
import type { AuditLog } from '@rulehold/identity';
import type { Outbound } from '@rulehold/outbound';
import type { Sealer } from '@rulehold/sealing';
import type { Destination } from './destination.ts';

function allowedHostOf({ host, upstreamUrl, headerNames, updatedAt }: HostRow): AllowedHost {
  return {
    host,
    upstream_url: upstreamUrl,
    secret_headers: headerNames,
    updated_at: updatedAt.toISOString(),
  };
}

/** Secrets open only for the address that they were saved with. */
export function hostSecretsContext({
  companyId,
  host,
  upstreamUrl,
}: Pick<HostRow, 'companyId' | 'host' | 'upstreamUrl'>): string[] {
  return ['host-secrets', companyId, host, upstreamUrl];
}

/** The hosts that a company's trials may really call, and the secrets that go with each. */
export class AllowedHosts {
  readonly #database: Database;
  readonly #sealer: Sealer;
  readonly #outbound: Outbound;
  readonly #audit: AuditLog;

  constructor(database: Database, sealer: Sealer, outbound: Outbound, audit: AuditLog) {
    this.#database = database;
    this.#sealer = sealer;
    this.#outbound = outbound;
    this.#audit = audit;
  }

  async list(companyId: string): Promise<AllowedHost[]> {
    const rows = await this.#database.inCompany(companyId, (tx) =>
      tx.allowedHost.findMany({ orderBy: { host: 'asc' } }),
    );
    return rows.map(allowedHostOf);
  }

  async allow(
    { companyId, actor }: CompanyCaller,
    name: string,
    settings: HostSettings,
  ): Promise<AllowedHost> {
    const host = parseRequest(HostName, name, 'host');
    const upstreamUrl = this.#checkedUpstream(settings.upstream_url ?? `https://${host}`);
    const sealedHeaders = this.#sealer.seal(
      JSON.stringify(settings.secret_headers),
      hostSecretsContext({ companyId, host, upstreamUrl }),
    );
    const values = { upstreamUrl, sealedHeaders, headerNames: Object.keys(settings.secret_headers) };
    return this.#database.inCompany(companyId, async (tx) => {
      await lockName(tx, `hosts ${companyId}`);
      const row = await tx.allowedHost.upsert({
        where: { companyId_host: { companyId, host } },
        create: { companyId, host, ...values },
        update: values,
      });
      if ((await tx.allowedHost.count()) > MAX_ALLOWED_HOSTS) {
        throw new Refusal('TOO_LARGE', `A company may allow ${MAX_ALLOWED_HOSTS} hosts. Remove one first.`);
      }
      await this.#audit.record(tx, {
        companyId,
        actor,
        action: 'host.allowed',
        details: { host, upstream_url: upstreamUrl },
      });
      return allowedHostOf(row);
    });
  }

  disallow({ companyId, actor }: CompanyCaller, host: string): Promise<void> {
    return this.#database.inCompany(companyId, async (tx) => {
      const { count } = await tx.allowedHost.deleteMany({ where: { host } });
      if (count === 0) throw notFound('allowed host', host);
      await this.#audit.record(tx, { companyId, actor, action: 'host.disallowed', details: { host } });
    });
  }

  async destinationOf(companyId: string, asked: URL, body: Buffer): Promise<Destination> {
    const host = asked.hostname;
    const row = await this.#database.inCompany(companyId, (tx) =>
      tx.allowedHost.findFirst({ where: { host } }),
    );
    const advice = `An admin can save it with PUT /v1/company/hosts/${host}.`;
    if (!row) throw new Refusal('FORBIDDEN', `${host} is not one of the company's allowed hosts. ${advice}`);
    const secrets = this.#sealer.open(row.sealedHeaders, hostSecretsContext(row));
    if (secrets === null)
      throw new Refusal('FORBIDDEN', `The secrets of ${host} can no longer be opened. ${advice}`);
    const secretHeaders = JSON.parse(secrets) as Record<string, string>;
    return { url: row.upstreamUrl + asked.pathname + asked.search, secretHeaders, body };
  }

  #checkedUpstream(given: string): string {
    const objection = this.#outbound.objectionToBase(given);
    if (objection) throw new Refusal('INVALID_REQUEST', `upstream_url: ${objection}`);
    const url = new URL(given);
    return url.origin + url.pathname.replace(/\/+$/, '');
  }
}

import { MAX_PASSAGES_PER_RULE } from '@rulehold/contracts/output-limits';
import type { DefinitionOf } from '@rulehold/contracts/output-rules';
import { DefinitionFault } from '../faults.ts';
import { findLinks, hostOf, hostOfLink, parseAddress } from '../finders/links.ts';
import type { Finding } from '../verdict.ts';
import type { Check } from './check.ts';

function toHost(written: string, index: number): string {
  const url = parseAddress(written.trim().replace(/^\*?\./, ''));
  if (url?.pathname === '/' && url.username === '' && /^[\w.:[\]-]+$/.test(url.hostname)) return hostOf(url);
  throw new DefinitionFault(
    `allowed_hosts[${index}]`,
    'must be a host name with no path, such as example.com',
  );
}

export function links(definition: DefinitionOf<'links'>): Check {
  const allowed = definition.allowed_hosts.map(toHost);
  const isAllowed = (host: string): boolean =>
    allowed.some((own) => host === own || host.endsWith(`.${own}`));
  const advice = allowed.length === 0 ? 'Remove it.' : `Link only to ${allowed.slice(0, 10).join(', ')}.`;

  return (text) => {
    const findings: Finding[] = [];
    for (const span of findLinks(text)) {
      const host = hostOfLink(text.slice(span.start, span.end));
      if (host !== undefined && isAllowed(host)) continue;
      const fault =
        host === undefined ? "This link's host is not clear." : `Links to ${host}, which is not allowed.`;
      findings.push({ span, reason: `${fault} ${advice}` });
      if (findings.length === MAX_PASSAGES_PER_RULE) break;
    }
    return findings;
  };
}

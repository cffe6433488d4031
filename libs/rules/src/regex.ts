import { messageOf } from '@rulehold/contracts/json';
import { RE2JS } from 're2js';
import { DefinitionFault } from './faults.ts';
import { Recent } from './recent.ts';
import type { Span } from './text/span.ts';

// Matching costs at worst the text's length times this.
const MAX_PROGRAM_SIZE = 20_000;

const compiled = new Recent<RE2JS>(200, 20_000);

/** A user's regex, for an engine that never backtracks. */
export function compileRegex(source: string, field: string): RE2JS {
  return compiled.get(source, () => {
    let regex: RE2JS;
    try {
      regex = RE2JS.compile(source);
    } catch (error) {
      const advice = messageOf(error).includes('`\\u`')
        ? 'RE2 syntax writes \\u00e9 as \\x{00e9}'
        : 'RE2 syntax has no lookaround or backreferences; escape a literal ( [ * + or ? with \\';
      throw new DefinitionFault(field, `is not a valid regex (${messageOf(error)}). ${advice}`);
    }
    if (regex.programSize() > MAX_PROGRAM_SIZE) {
      throw new DefinitionFault(field, 'is too large a regex; use smaller counts in {n,m}');
    }
    return regex;
  });
}

export function* matchesOf(regex: RE2JS, text: string): Generator<Span> {
  // Testing is far cheaper than finding, and most texts have no match.
  if (!regex.test(text)) return;
  const matcher = regex.matcher(text);
  while (matcher.find()) yield { start: matcher.start(), end: matcher.end() };
}

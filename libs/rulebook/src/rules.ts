import { isActionRule } from '@rulehold/contracts/action-rules';
import { Refusal } from '@rulehold/contracts/refusal';
import type { NewRule, NewRuleVersion, Rule, RuleDefinition } from '@rulehold/contracts/rulebook';
import type { Database } from '@rulehold/db';
import type { Engine } from '@rulehold/engine';
import type { AuditLog } from '@rulehold/identity';
import { readsInput } from '@rulehold/rules';
import { checkRule } from './check-rule.ts';
import { Entries } from './entries.ts';
import { type Author, type Draft, saveFirstVersion, saveNextVersion } from './save-version.ts';
import { showRule } from './saved-version.ts';
import { moveFollowers } from './set-members.ts';

export class Rules extends Entries<Rule> {
  readonly #engine: Engine;

  constructor(database: Database, audit: AuditLog, engine: Engine) {
    super(database, audit, 'rule', showRule);
    this.#engine = engine;
  }

  async create(author: Author, request: NewRule): Promise<Rule> {
    const content = await this.#check(author.companyId, request.definition);
    const draft = {
      ...content,
      name: request.name,
      maxAttempts: request.max_attempts,
      note: request.note ?? null,
    };
    return this.edit(author, (tx) => saveFirstVersion(tx, author, 'rule', draft, request.slug));
  }

  async addVersion(author: Author, handle: string, request: NewRuleVersion): Promise<Rule> {
    const content = await this.#check(author.companyId, request.definition);
    return this.edit(author, async (tx) => {
      const latest = await this.versionToFollow(tx, author.companyId, handle, request.base_version);
      if (latest.reads !== content.reads) {
        throw new Refusal(
          'INVALID_REQUEST',
          `definition.family: this is an ${latest.reads} rule, and cannot become an ${content.reads} rule. Create a new rule instead.`,
        );
      }
      const saved = await saveNextVersion(tx, author, latest, {
        ...content,
        name: request.name ?? latest.name,
        maxAttempts: request.max_attempts ?? latest.maxAttempts,
        note: request.note ?? null,
      });
      await moveFollowers(tx, author, saved.entry.slug, saved);
      return saved;
    });
  }

  async #check(
    companyId: string,
    definition: RuleDefinition,
  ): Promise<Omit<Draft, 'name' | 'maxAttempts' | 'note'>> {
    await checkRule(this.#engine, companyId, definition);
    const content = { definition: JSON.stringify(definition), members: [], skipsJudged: false };
    if (isActionRule(definition)) return { ...content, reads: 'action', needsInput: false };

    return { ...content, reads: 'output', needsInput: readsInput(definition) };
  }
}

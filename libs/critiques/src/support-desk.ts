import type { Actor } from '@rulehold/contracts/access';
import { notFound } from '@rulehold/contracts/refusal';
import type { CompareRequest, CopyComparison, StaffValidation } from '@rulehold/contracts/staff';
import type { Database, Validation as ValidationRow } from '@rulehold/db';
import type { AuditLog } from '@rulehold/identity';
import type { PlannedRule, Plans } from '@rulehold/rulebook';
import { inputOf } from '@rulehold/rules';
import type { Sealer } from '@rulehold/sealing';
import { showValidation } from './show-validation.ts';
import { TextSeals } from './text-seals.ts';

function withDefinitions<Run extends { id: string }>(
  runs: Run[],
  rules: PlannedRule[],
): (Run & Pick<PlannedRule, 'definition'>)[] {
  return runs.flatMap((run) =>
    rules.filter(({ id }) => id === run.id).map(({ definition }) => ({ ...run, definition })),
  );
}

function inWords(found: Omit<CopyComparison, 'detail' | 'passages'>, hasInput: boolean): string {
  if (found.only_white_space_differs) {
    return 'Only white space differs from the output that was judged. Ask for an exact copy, with its line endings and any final line break.';
  }
  if (!found.same_output) return 'This is not the output that was judged.';
  if (found.same_input) return 'This is the output that was judged.';
  return `This is the output that was judged, but ${hasInput ? 'not its input' : 'it had an input, which was not given here'}.`;
}

/** Staff's view of any company's validation. Each look is in that company's audit log. */
export class SupportDesk {
  readonly #database: Database;
  readonly #plans: Plans;
  readonly #sealer: Sealer;
  readonly #audit: AuditLog;

  constructor(database: Database, plans: Plans, sealer: Sealer, audit: AuditLog) {
    this.#database = database;
    this.#plans = plans;
    this.#sealer = sealer;
    this.#audit = audit;
  }

  async lookUp(actor: Actor, id: string): Promise<StaffValidation> {
    const { row, companyName } = await this.#find(actor, id, 'staff.validation_viewed');
    const plan = await this.#plans.of(row.companyId, row.versionId);
    const validation = showValidation(row, plan);
    return {
      ...validation,
      company_id: row.companyId,
      company_name: companyName,
      rules_run: withDefinitions(
        validation.rules_run,
        plan.rules.filter((rule) => !rule.isShadow),
      ),
      shadow_results: withDefinitions(
        validation.shadow_results,
        plan.rules.filter((rule) => rule.isShadow),
      ),
    };
  }

  async compare(actor: Actor, id: string, copy: CompareRequest): Promise<CopyComparison> {
    const { row } = await this.#find(actor, id, 'staff.validation_compared');
    const seals = new TextSeals(this.#sealer, row.companyId);
    const input = inputOf(copy);
    const isSame = seals.matches('output', copy.output, row.outputFingerprint);
    const found = {
      same_output: isSame,
      same_input:
        input === undefined
          ? row.inputFingerprint === null
          : seals.matches('input', input, row.inputFingerprint ?? ''),
      only_white_space_differs: !isSame && seals.matches('words', copy.output, row.wordsFingerprint),
    };
    const passages = isSame ? seals.openPassages(row.sealedPassages, copy.output) : [];
    return { ...found, detail: inWords(found, input !== undefined), passages };
  }

  async #find(
    actor: Actor,
    id: string,
    action: string,
  ): Promise<{ row: ValidationRow; companyName: string }> {
    const [owner] = await this.#database.query<{ id: string | null }>(
      'SELECT company_of_validation($1) AS id',
      [id],
    );
    const companyId = owner?.id;
    if (!companyId) throw notFound('validation', id);
    return this.#database.inCompany(companyId, async (tx) => {
      await this.#audit.record(tx, { companyId, actor, action, targetId: id });
      const company = await tx.company.findUniqueOrThrow({ where: { id: companyId } });
      return { row: await tx.validation.findUniqueOrThrow({ where: { id } }), companyName: company.name };
    });
  }
}

import { Controller, Inject } from '@nestjs/common';
import { CheckKind } from '@rulehold/check-runs';
import { type CheckOffer, checkRunRoutes as routes } from '@rulehold/contracts/check-runs';
import type { Page } from '@rulehold/contracts/paging';
import { type Problem, type ProblemOutline, problemRoutes } from '@rulehold/contracts/problems';
import type { Quote } from '@rulehold/contracts/runs';
import { Problems } from '@rulehold/problems';
import { Snapshots } from '@rulehold/projects';
import { quoteOf, RunCredits } from '@rulehold/runs';
import { Call, type CallTo, Serves } from '../http/serves.ts';

@Controller()
export class ChecksController {
  constructor(
    @Inject(CheckKind) private readonly checks: CheckKind,
    @Inject(Problems) private readonly problems: Problems,
    @Inject(Snapshots) private readonly snapshots: Snapshots,
    @Inject(RunCredits) private readonly credits: RunCredits,
  ) {}

  @Serves(routes.listCheckOffers)
  async listOffers(
    @Call() { caller, params }: CallTo<typeof routes.listCheckOffers>,
  ): Promise<Page<CheckOffer>> {
    const snapshot = await this.snapshots.open(caller.companyId, params.id);
    const data = await this.checks.offers(
      caller.companyId,
      await snapshot.discovery(),
      this.credits.perTrial,
    );
    return { data, next_cursor: null };
  }

  @Serves(routes.quoteCheck)
  async quote(@Call() { caller, body }: CallTo<typeof routes.quoteCheck>): Promise<Quote> {
    const estimate = await this.checks.estimate(caller.companyId, body.found, body.options);
    return quoteOf(estimate, this.credits.perTrial, body.max_credits);
  }

  @Serves(problemRoutes.listProblems)
  listProblems(
    @Call() { caller, query }: CallTo<typeof problemRoutes.listProblems>,
  ): Promise<Page<ProblemOutline>> {
    return this.problems.list(caller.companyId, query);
  }

  @Serves(problemRoutes.getProblem)
  getProblem(@Call() { caller, params }: CallTo<typeof problemRoutes.getProblem>): Promise<Problem> {
    return this.problems.get(caller.companyId, params.id);
  }
}

import { Controller, Inject } from '@nestjs/common';
import type { Page } from '@rulehold/contracts/paging';
import {
  type ListedRun,
  type Quote,
  type Run,
  type RunnerStatus,
  type RunOutline,
  runRoutes as routes,
} from '@rulehold/contracts/runs';
import { type Trial, type TrialOutline, trialRoutes } from '@rulehold/contracts/trials';
import { RunControl, Runners, RunRecords, RunStarter } from '@rulehold/runs';
import { Draining } from '../http/draining.ts';
import { Call, type CallTo, Serves } from '../http/serves.ts';
import { whileCallerWaits } from '../http/while-caller-waits.ts';

/** A stopped run usually ends within this, and the answer then shows its last state. */
const UNTIL_ENDED = { after: Infinity, wait_ms: 5000 };

@Controller()
export class RunsController {
  constructor(
    @Inject(RunStarter) private readonly starter: RunStarter,
    @Inject(RunRecords) private readonly records: RunRecords,
    @Inject(RunControl) private readonly control: RunControl,
    @Inject(Runners) private readonly runners: Runners,
    @Inject(Draining) private readonly draining: Draining,
  ) {}

  @Serves(routes.startRun)
  start(@Call() { caller, body }: CallTo<typeof routes.startRun>): Promise<Run> {
    return this.starter.begin(caller, body);
  }

  @Serves(routes.quoteRun)
  quote(@Call() { caller, body }: CallTo<typeof routes.quoteRun>): Promise<Quote> {
    return this.starter.quote(caller, body);
  }

  @Serves(routes.listRuns)
  list(@Call() { caller, query }: CallTo<typeof routes.listRuns>): Promise<Page<ListedRun>> {
    return this.records.list(caller.companyId, query);
  }

  @Serves(routes.getRun)
  get(@Call() { caller, params }: CallTo<typeof routes.getRun>): Promise<Run> {
    return this.records.get(caller.companyId, params.id);
  }

  @Serves(routes.followRun)
  follow(@Call() { caller, params, query, reply }: CallTo<typeof routes.followRun>): Promise<RunOutline> {
    const signal = AbortSignal.any([whileCallerWaits(reply), this.draining.signal]);
    return this.records.follow(caller.companyId, params.id, query, signal);
  }

  @Serves(routes.cancelRun)
  async cancel(@Call() { caller, params }: CallTo<typeof routes.cancelRun>): Promise<RunOutline> {
    await this.control.stop(
      { companyId: caller.companyId, id: params.id },
      `Cancelled by ${caller.actor.name}.`,
    );
    return this.records.follow(caller.companyId, params.id, UNTIL_ENDED);
  }

  @Serves(routes.replyToRun)
  async reply(@Call() { caller, params, body }: CallTo<typeof routes.replyToRun>): Promise<RunOutline> {
    await this.control.reply({ companyId: caller.companyId, id: params.id }, body.key, body.reply);
    return this.records.outline(caller.companyId, params.id);
  }

  @Serves(routes.getRunnerStatus)
  runnerStatus(@Call() { caller }: CallTo<typeof routes.getRunnerStatus>): Promise<RunnerStatus> {
    return this.runners.status(caller.companyId);
  }

  @Serves(trialRoutes.listTrials)
  listTrials(
    @Call() { caller, params, query }: CallTo<typeof trialRoutes.listTrials>,
  ): Promise<Page<TrialOutline>> {
    return this.records.listTrials(caller.companyId, params.id, query);
  }

  @Serves(trialRoutes.getTrial)
  getTrial(@Call() { caller, params }: CallTo<typeof trialRoutes.getTrial>): Promise<Trial> {
    return this.records.trial(caller.companyId, params.id);
  }
}

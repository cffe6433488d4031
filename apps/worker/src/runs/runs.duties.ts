import { Inject, Injectable } from '@nestjs/common';
import { Blobs } from '@rulehold/projects';
import { CONDUCT_RUN, Conductor, type RunAddress, RunSweep } from '@rulehold/runs';
import { Dispatcher } from '../work/dispatcher.ts';
import { Every, Handles } from '../work/duties.ts';

@Injectable()
export class RunDuties {
  constructor(
    @Inject(Conductor) private readonly conductor: Conductor,
    @Inject(RunSweep) private readonly runSweep: RunSweep,
    @Inject(Blobs) private readonly blobs: Blobs,
    @Inject(Dispatcher) private readonly dispatcher: Dispatcher,
  ) {}

  @Handles(CONDUCT_RUN)
  conduct(run: RunAddress): Promise<void> {
    return this.conductor.conduct(run, this.dispatcher.signal);
  }

  @Every(2)
  tendRuns(): Promise<void> {
    return this.runSweep.sweep();
  }

  @Every(60)
  removeBlobs(): Promise<void> {
    return this.blobs.sweep();
  }
}

import { Module } from '@nestjs/common';
import { Database } from '@rulehold/db';
import { RUN_PROVIDERS } from '@rulehold/run-kinds';
import {
  Conductor,
  Leases,
  RunControl,
  RunCredits,
  RunKinds,
  Runners,
  RunRecords,
  RunSignals,
  RunSweep,
} from '@rulehold/runs';
import { Settings } from '@rulehold/settings';
import { provide } from '@rulehold/wiring';
import { CreditsModule } from '../credits/credits.module.ts';
import { WorkModule } from '../work/work.module.ts';
import { RunDuties } from './runs.duties.ts';

@Module({
  imports: [WorkModule, CreditsModule],
  providers: [
    ...RUN_PROVIDERS,
    provide(Conductor, [Database, RunKinds, RunRecords, RunCredits, RunSignals, Settings]),
    provide(RunSweep, [Database, Leases, RunControl, RunCredits, Runners, RunSignals]),
    RunDuties,
  ],
  exports: RUN_PROVIDERS,
})
export class RunsModule {}

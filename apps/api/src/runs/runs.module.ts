import { Module } from '@nestjs/common';
import { Database } from '@rulehold/db';
import { AuditLog } from '@rulehold/identity';
import { Blobs, ExampleProjects, Projects, Snapshots } from '@rulehold/projects';
import { RUN_PROVIDERS } from '@rulehold/run-kinds';
import {
  RunCredits,
  RunKinds,
  Runners,
  RunnerToken,
  RunRecords,
  RunSignals,
  RunStarter,
} from '@rulehold/runs';
import { Settings } from '@rulehold/settings';
import { provide } from '@rulehold/wiring';
import { CreditsModule } from '../credits/credits.module.ts';
import { ProjectsController } from './projects.controller.ts';
import { RunnersController } from './runners.controller.ts';
import { RunsController } from './runs.controller.ts';
import { SlotsController } from './slots.controller.ts';
import { SnapshotsController } from './snapshots.controller.ts';

const providers = [
  ...RUN_PROVIDERS,
  provide(Projects, [Database, AuditLog]),
  provide(ExampleProjects, [Blobs, Snapshots]),
  provide(RunStarter, [Database, RunKinds, RunRecords, RunCredits, Runners, RunSignals]),
  provide(RunnerToken, [Settings]),
];

@Module({
  imports: [CreditsModule],
  controllers: [ProjectsController, SnapshotsController, RunsController, SlotsController, RunnersController],
  providers,
  exports: providers,
})
export class RunsModule {}

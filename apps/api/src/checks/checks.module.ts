import { Module } from '@nestjs/common';
import { Problems } from '@rulehold/problems';
import { Projects } from '@rulehold/projects';
import { KeptChecks, ProblemFollowUps, Repeaters } from '@rulehold/replays';
import { RunRecords } from '@rulehold/runs';
import { provide } from '@rulehold/wiring';
import { RunsModule } from '../runs/runs.module.ts';
import { ChecksController } from './checks.controller.ts';
import { ReplaysController } from './replays.controller.ts';
import { SuggestionsController } from './suggestions.controller.ts';

@Module({
  imports: [RunsModule],
  controllers: [ChecksController, ReplaysController, SuggestionsController],
  providers: [provide(ProblemFollowUps, [Problems, Projects, RunRecords, Repeaters, KeptChecks])],
})
export class ChecksModule {}

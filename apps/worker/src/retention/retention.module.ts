import { Module } from '@nestjs/common';
import { Database } from '@rulehold/db';
import { Retention } from '@rulehold/retention';
import { Settings } from '@rulehold/settings';
import { provide } from '@rulehold/wiring';
import { RetentionSweeps } from './retention.sweeps.ts';

@Module({ providers: [provide(Retention, [Database, Settings]), RetentionSweeps] })
export class RetentionModule {}

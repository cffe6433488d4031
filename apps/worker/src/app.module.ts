import { Module } from '@nestjs/common';
import { PlatformModule } from '@rulehold/wiring';
import { BillingModule } from './billing/billing.module.ts';
import { CreditsModule } from './credits/credits.module.ts';
import { CritiquesModule } from './critiques/critiques.module.ts';
import { RetentionModule } from './retention/retention.module.ts';
import { MailModule } from './mail/mail.module.ts';
import { WorkModule } from './work/work.module.ts';
import { RunsModule } from './runs/runs.module.ts';
import { GuardModule } from './guard/guard.module.ts';

@Module({
  imports: [
    // What every module may inject.
    PlatformModule,
    WorkModule,
    // One module for each area.
    GuardModule,
    MailModule,
    CreditsModule,
    BillingModule,
    CritiquesModule,
    RetentionModule,
    RunsModule,
  ],
})
export class AppModule {}

import { Module } from '@nestjs/common';
import { PlatformModule } from '@rulehold/wiring';
import { AccountsModule } from './accounts/accounts.module.ts';
import { BrokerModule } from './broker/broker.module.ts';
import { ChecksModule } from './checks/checks.module.ts';
import { BillingModule } from './billing/billing.module.ts';
import { CreditsModule } from './credits/credits.module.ts';
import { CritiquesModule } from './critiques/critiques.module.ts';
import { DisputesModule } from './disputes/disputes.module.ts';
import { HttpModule } from './http/http.module.ts';
import { McpModule } from './mcp/mcp.module.ts';
import { RulebookModule } from './rulebook/rulebook.module.ts';
import { AuthoringModule } from './authoring/authoring.module.ts';
import { ModelsModule } from './models/models.module.ts';
import { ServiceModule } from './service/service.module.ts';
import { RunsModule } from './runs/runs.module.ts';
import { WorkflowsModule } from './workflows/workflows.module.ts';
import { GuardModule } from './guard/guard.module.ts';

@Module({
  imports: [
    // What every module may inject.
    PlatformModule,
    HttpModule,
    // One module for each area.
    GuardModule,
    ServiceModule,
    CreditsModule,
    BillingModule,
    RulebookModule,
    CritiquesModule,
    McpModule,
    AccountsModule,
    DisputesModule,
    RunsModule,
    WorkflowsModule,
    BrokerModule,
    ChecksModule,
    ModelsModule,
    AuthoringModule,
  ],
})
export class AppModule {}

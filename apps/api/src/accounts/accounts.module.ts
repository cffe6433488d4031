import { Global, Module } from '@nestjs/common';
import {
  SignInLimits,
  Authenticator,
  CompanyExport,
  CompanySettings,
  Credentials,
  CompanyDesk,
  Founding,
  Invitations,
  KeyRing,
  Members,
  Profiles,
  Sessions,
  SignIn,
  StaffPeople,
} from '@rulehold/accounts';
import { Database } from '@rulehold/db';
import { ApiKeys, AuditLog, Companies } from '@rulehold/identity';
import { Ledger } from '@rulehold/ledger';
import { Outbox } from '@rulehold/mail';
import { RateLimiter } from '@rulehold/queue';
import { Rules, RuleSets } from '@rulehold/rulebook';
import { Sealer } from '@rulehold/sealing';
import { Settings } from '@rulehold/settings';
import { provide } from '@rulehold/wiring';
import { CreditsModule } from '../credits/credits.module.ts';
import { RulebookModule } from '../rulebook/rulebook.module.ts';
import { CompanyController } from './company.controller.ts';
import { MembersController } from './members.controller.ts';
import { SignInController } from './sign-in.controller.ts';
import { StaffDeskController } from './staff-desk.controller.ts';

@Global()
@Module({
  imports: [CreditsModule, RulebookModule],
  controllers: [SignInController, MembersController, CompanyController, StaffDeskController],
  providers: [
    provide(Authenticator, [Database, Outbox, Settings]),
    provide(SignInLimits, [RateLimiter, Settings]),
    provide(Sessions, [Database, Authenticator, Settings]),
    provide(SignIn, [Database, Authenticator, SignInLimits]),
    provide(Credentials, [Authenticator, SignInLimits, Sessions]),
    provide(Profiles, [Database]),
    provide(Founding, [Companies, Profiles, Ledger, Rules, RuleSets, AuditLog, Settings]),
    provide(Members, [Database, AuditLog]),
    provide(Invitations, [Database, Companies, Profiles, RateLimiter, AuditLog]),
    provide(KeyRing, [Database, ApiKeys, AuditLog]),
    provide(CompanySettings, [Database, AuditLog, Settings]),
    provide(CompanyExport, [Database, Sealer, AuditLog]),
    provide(CompanyDesk, [Database, AuditLog]),
    provide(StaffPeople, [Database, AuditLog]),
  ],
  // What admission needs to know who is signed in.
  exports: [Authenticator, Sessions, Profiles],
})
export class AccountsModule {}

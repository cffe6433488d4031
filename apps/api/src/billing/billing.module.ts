import { Module } from '@nestjs/common';
import {
  Bookkeeper,
  StripeCustomers,
  Inbox,
  Packs,
  Purchases,
  Shop,
  StripeClient,
  TopUpAgreements,
} from '@rulehold/billing';
import { Database } from '@rulehold/db';
import { AuditLog } from '@rulehold/identity';
import { Ledger } from '@rulehold/ledger';
import { Outbox } from '@rulehold/mail';
import { Settings } from '@rulehold/settings';
import { provide } from '@rulehold/wiring';
import { CreditsModule } from '../credits/credits.module.ts';
import { PurchasesController } from './purchases.controller.ts';
import { ShopController } from './shop.controller.ts';

@Module({
  imports: [CreditsModule],
  controllers: [ShopController, PurchasesController],
  providers: [
    provide(StripeClient, [Settings]),
    provide(Packs, [Settings, StripeClient]),
    provide(StripeCustomers, [Database, StripeClient]),
    provide(Shop, [Database, StripeClient, Packs, StripeCustomers, AuditLog, Settings]),
    provide(TopUpAgreements, [Database, Packs, StripeCustomers, AuditLog]),
    provide(Purchases, [Database]),
    provide(Bookkeeper, [Database, StripeClient, Ledger, Outbox]),
    provide(Inbox, [Database, StripeClient, Bookkeeper]),
  ],
})
export class BillingModule {}

import { Module } from '@nestjs/common';
import { Database } from '@rulehold/db';
import { MailSender } from '@rulehold/mail';
import { Settings } from '@rulehold/settings';
import { provide } from '@rulehold/wiring';
import { MailSweeps } from './mail.sweeps.ts';

@Module({
  providers: [
    provide(MailSender, [Database, Settings]),

    MailSweeps,
  ],
})
export class MailModule {}

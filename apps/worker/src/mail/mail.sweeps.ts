import { Inject, Injectable } from '@nestjs/common';
import { MailSender } from '@rulehold/mail';
import { Every } from '../work/duties.ts';

@Injectable()
export class MailSweeps {
  constructor(@Inject(MailSender) private readonly mail: MailSender) {}

  @Every(0.5)
  sendMail(): Promise<void> {
    return this.mail.sendOwed();
  }
}

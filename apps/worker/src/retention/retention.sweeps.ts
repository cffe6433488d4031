import { Inject, Injectable } from '@nestjs/common';
import { forgetExpiredSignIns } from '@rulehold/accounts';
import { Database } from '@rulehold/db';
import { forgetOldEvidence } from '@rulehold/disputes';
import { StoredAnswers } from '@rulehold/identity';
import { Retention } from '@rulehold/retention';
import { Dispatcher } from '../work/dispatcher.ts';
import { Every } from '../work/duties.ts';

@Injectable()
export class RetentionSweeps {
  constructor(
    @Inject(Database) private readonly database: Database,
    @Inject(Retention) private readonly retention: Retention,
    @Inject(StoredAnswers) private readonly answers: StoredAnswers,
    @Inject(Dispatcher) private readonly dispatcher: Dispatcher,
  ) {}

  @Every(3600)
  deleteOldRows(): Promise<void> {
    return this.retention.sweep(this.dispatcher.signal);
  }

  @Every(600)
  forgetAnswers(): Promise<void> {
    return this.answers.forgetExpired();
  }

  @Every(3600)
  forgetSignIns(): Promise<void> {
    return forgetExpiredSignIns(this.database);
  }

  @Every(3600)
  forgetEvidence(): Promise<void> {
    return forgetOldEvidence(this.database);
  }
}

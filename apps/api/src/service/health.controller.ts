import { Controller, Inject } from '@nestjs/common';
import { Refusal } from '@rulehold/contracts/refusal';
import type { AnswerOf } from '@rulehold/contracts/route';
import { serviceRoutes as routes } from '@rulehold/contracts/service';
import { Database } from '@rulehold/db';
import { Redis } from '@rulehold/queue';
import { Draining } from '../http/draining.ts';
import { Serves } from '../http/serves.ts';

@Controller()
export class HealthController {
  constructor(
    @Inject(Database) private readonly database: Database,
    @Inject(Redis) private readonly redis: Redis,
    @Inject(Draining) private readonly draining: Draining,
  ) {}

  @Serves(routes.getHealth)
  health(): AnswerOf<typeof routes.getHealth> {
    return { status: 'ok' };
  }

  @Serves(routes.getReadiness)
  async readiness(): Promise<AnswerOf<typeof routes.getReadiness>> {
    if (this.draining.hasBegun) throw new Refusal('UNAVAILABLE', 'This process is stopping. Use another.');
    await this.database.query('SELECT 1');
    await this.redis.client.ping().catch((cause: unknown) => {
      throw new Refusal('UNAVAILABLE', 'The queue cannot be reached. Try again in a moment.', { cause });
    });
    return { status: 'ok' };
  }
}

import { Controller, Inject } from '@nestjs/common';
import { type CopyComparison, staffRoutes as routes, type StaffValidation } from '@rulehold/contracts/staff';
import { SupportDesk } from '@rulehold/critiques';
import { Call, type CallTo, Serves } from '../http/serves.ts';

@Controller()
export class SupportController {
  constructor(@Inject(SupportDesk) private readonly desk: SupportDesk) {}

  @Serves(routes.lookUpValidation)
  lookUp(@Call() { caller, params }: CallTo<typeof routes.lookUpValidation>): Promise<StaffValidation> {
    return this.desk.lookUp(caller.actor, params.id);
  }

  @Serves(routes.compareValidation)
  compare(
    @Call() { caller, params, body }: CallTo<typeof routes.compareValidation>,
  ): Promise<CopyComparison> {
    return this.desk.compare(caller.actor, params.id, body);
  }
}

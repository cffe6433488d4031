import { Controller, Inject } from '@nestjs/common';
import { modelRoutes as routes, type CompanyModel, type ModelTest } from '@rulehold/contracts/models';
import { testModel } from '@rulehold/judge';
import { CompanyModels, Models } from '@rulehold/models';
import type { CallTo } from '../http/call.ts';
import { Call, Serves } from '../http/serves.ts';

@Controller()
export class ModelsController {
  constructor(
    @Inject(Models) private readonly models: Models,
    @Inject(CompanyModels) private readonly own: CompanyModels,
  ) {}

  @Serves(routes.getCompanyModel)
  get(@Call() { caller }: CallTo<typeof routes.getCompanyModel>): Promise<CompanyModel> {
    return this.models.describe(caller.companyId);
  }

  @Serves(routes.setCompanyModel)
  async set(@Call() { caller, body }: CallTo<typeof routes.setCompanyModel>): Promise<CompanyModel> {
    await this.own.save(caller, body);
    return this.models.describe(caller.companyId);
  }

  @Serves(routes.removeCompanyModel)
  remove(@Call() { caller }: CallTo<typeof routes.removeCompanyModel>): Promise<void> {
    return this.own.remove(caller);
  }

  @Serves(routes.testCompanyModel)
  async test(@Call() { caller }: CallTo<typeof routes.testCompanyModel>): Promise<ModelTest> {
    return testModel(await this.models.forCompany(caller.companyId, { unbilled: true }));
  }
}

import type { Readable } from 'node:stream';
import { Controller, Inject } from '@nestjs/common';
import type { Page } from '@rulehold/contracts/paging';
import {
  MAX_EXPORTED_VALIDATIONS,
  type CritiqueStatistics,
  type Validation,
  type ValidationDetail,
  validationRoutes as routes,
} from '@rulehold/contracts/validations';
import { VALIDATION_COLUMNS, Validations, ValidationStatistics } from '@rulehold/critiques';
import { csvDownload } from '../http/csv-download.ts';
import { Call, type CallTo, Serves } from '../http/serves.ts';

@Controller()
export class ValidationsController {
  constructor(
    @Inject(Validations) private readonly validations: Validations,
    @Inject(ValidationStatistics) private readonly statistics: ValidationStatistics,
  ) {}

  @Serves(routes.listValidations)
  list(@Call() { caller, query }: CallTo<typeof routes.listValidations>): Promise<Page<Validation>> {
    return this.validations.list(caller.companyId, query);
  }

  @Serves(routes.getValidationStatistics)
  count(
    @Call() { caller, query }: CallTo<typeof routes.getValidationStatistics>,
  ): Promise<CritiqueStatistics> {
    return this.statistics.read(caller.companyId, query);
  }

  @Serves(routes.exportValidations)
  export(@Call() { caller, query, reply }: CallTo<typeof routes.exportValidations>): Promise<Readable> {
    return csvDownload(reply, {
      name: 'validations',
      columns: VALIDATION_COLUMNS,
      maxRows: MAX_EXPORTED_VALIDATIONS,
      read: (page) => this.validations.list(caller.companyId, { ...query, ...page }),
    });
  }

  @Serves(routes.getValidation)
  get(@Call() { caller, params }: CallTo<typeof routes.getValidation>): Promise<ValidationDetail> {
    return this.validations.get(caller.companyId, params.id);
  }
}

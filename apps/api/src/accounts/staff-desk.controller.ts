import { Controller, Inject } from '@nestjs/common';
import { CompanyDesk, StaffPeople } from '@rulehold/accounts';
import type { AuditRecord } from '@rulehold/contracts/company';
import type { Page } from '@rulehold/contracts/paging';
import { staffDeskRoutes as routes, type Customer, type StaffPerson } from '@rulehold/contracts/staff-desk';
import { Call, Serves, type CallTo } from '../http/serves.ts';

@Controller()
export class StaffDeskController {
  constructor(
    @Inject(CompanyDesk) private readonly companies: CompanyDesk,
    @Inject(StaffPeople) private readonly staff: StaffPeople,
  ) {}

  @Serves(routes.listCustomers)
  listCustomers(@Call() { caller, query }: CallTo<typeof routes.listCustomers>): Promise<Page<Customer>> {
    return this.companies.list(caller.actor, query);
  }

  @Serves(routes.lookUpCustomer)
  lookUpCustomer(@Call() { caller, params }: CallTo<typeof routes.lookUpCustomer>): Promise<Customer> {
    return this.companies.lookUp(caller.actor, params.id);
  }

  @Serves(routes.setSuspension)
  setSuspension(@Call() { caller, params, body }: CallTo<typeof routes.setSuspension>): Promise<Customer> {
    return this.companies.setSuspension(caller.actor, params.id, body);
  }

  @Serves(routes.listStaff)
  listStaff(@Call() { query }: CallTo<typeof routes.listStaff>): Promise<Page<StaffPerson>> {
    return this.staff.list(query);
  }

  @Serves(routes.appointStaff)
  appointStaff(@Call() { caller, body }: CallTo<typeof routes.appointStaff>): Promise<StaffPerson> {
    return this.staff.appoint(caller.actor, body);
  }

  @Serves(routes.listDeskLog)
  listDeskLog(@Call() { query }: CallTo<typeof routes.listDeskLog>): Promise<Page<AuditRecord>> {
    return this.staff.deskLog(query);
  }
}

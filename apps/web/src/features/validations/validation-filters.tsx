import { companyRoutes } from '@rulehold/contracts/company';
import { MAX_PAGE_SIZE } from '@rulehold/contracts/paging';
import { ruleRoutes, ruleSetRoutes } from '@rulehold/contracts/rulebook';
import type { ValidationFilter } from '@rulehold/contracts/validations';
import { ListFilter } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useQuery } from '@/api';
import { Button, cx, Input, Row, SelectFilter, TextFilter, useUrlFilters, type UrlFilters } from '@/ui';

const NAMES = [
  'result',
  'rule',
  'failed_rule',
  'rule_set',
  'key_id',
  'loop_id',
  'metadata',
  'from',
  'to',
] as const;
type Filters = UrlFilters<(typeof NAMES)[number]>;

/** The address holds the filters under the API's own names, and the API checks them. */
export function useValidationFilters(): Filters & { query: ValidationFilter; isFiltered: boolean } {
  const filters = useUrlFilters(NAMES);
  return {
    ...filters,
    query: filters.values as ValidationFilter,
    isFiltered: Object.keys(filters.values).length > 0,
  };
}

function namesById(page: { data: { id: string; name: string }[] } | undefined): Record<string, string> {
  return Object.fromEntries(page?.data.map(({ id, name }) => [id, name]) ?? []);
}

/** The control shows local time. The address holds UTC, so that a shared link means the same to everyone. */
function TimeFilter({
  filters,
  name,
  label,
}: {
  filters: Filters;
  name: 'from' | 'to';
  label: string;
}): ReactNode {
  const moment = new Date(filters.values[name] ?? Number.NaN);
  const local = new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000).toJSON() as string | null;
  return (
    <label className="flex items-center gap-2 text-muted max-sm:w-full">
      <span className="max-sm:w-10">{label}</span>
      <Input
        type="datetime-local"
        className="w-auto grow text-ink"
        ref={(input) => {
          if (input && input !== document.activeElement) input.value = local?.slice(0, 16) ?? '';
        }}
        onChange={(event) => filters.set({ [name]: new Date(event.target.value).toJSON() })}
      />
    </label>
  );
}

export function ValidationFilters(): ReactNode {
  const filters = useValidationFilters();
  const [isUnfolded, setIsUnfolded] = useState(filters.isFiltered);
  const firstPage = { query: { limit: MAX_PAGE_SIZE } };
  const rules = namesById(useQuery(ruleRoutes.listRules, firstPage).data);
  const sets = namesById(useQuery(ruleSetRoutes.listRuleSets, firstPage).data);
  const keys = namesById(useQuery(companyRoutes.listKeys, firstPage).data);
  return (
    <>
      <Button aria-expanded={isUnfolded} className="sm:hidden" onClick={() => setIsUnfolded(!isUnfolded)}>
        <ListFilter /> Filters
      </Button>
      <Row className={cx(!isUnfolded && 'max-sm:hidden')}>
        <SelectFilter
          filters={filters}
          name="result"
          label="Result"
          options={{ pass: 'Pass', fail: 'Fail' }}
        />
        <SelectFilter filters={filters} name="rule_set" label="Rule set" options={sets} />
        <SelectFilter filters={filters} name="rule" label="Rule" options={rules} />
        <SelectFilter filters={filters} name="failed_rule" label="Broken rule" options={rules} />
        <SelectFilter filters={filters} name="key_id" label="Key" options={keys} />
        <TextFilter filters={filters} name="loop_id" label="Loop id" />
        <TextFilter filters={filters} name="metadata" label="Metadata" placeholder="Metadata: name=value" />
        <TimeFilter filters={filters} name="from" label="From" />
        <TimeFilter filters={filters} name="to" label="To" />
        {filters.isFiltered && (
          <Button
            variant="ghost"
            onClick={() => filters.set(Object.fromEntries(NAMES.map((name) => [name, undefined])))}
          >
            Clear filters
          </Button>
        )}
      </Row>
    </>
  );
}

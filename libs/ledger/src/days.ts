import { DAY_MS } from '@rulehold/contracts/durations';

/** The last `count` days (UTC) as dates such as 2027-01-31, oldest first and ending today. */
export function lastDays(count: number): string[] {
  const now = Date.now();
  return Array.from({ length: count }, (_, index) => dayOf(new Date(now - (count - 1 - index) * DAY_MS)));
}

export function dayOf(moment: Date): string {
  return moment.toISOString().slice(0, 'YYYY-MM-DD'.length);
}

export function firstOfLastDays(count: number): Date {
  return new Date(dayOf(new Date(Date.now() - (count - 1) * DAY_MS)));
}

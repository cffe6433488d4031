const numbers = new Intl.NumberFormat('en');
const percentages = new Intl.NumberFormat('en', { style: 'percent', maximumFractionDigits: 1 });

export function formatNumber(value: number): string {
  return numbers.format(value);
}

/** A share of nothing is not zero. */
export function formatShare(part: number, whole: number): string {
  return whole === 0 ? '–' : percentages.format(part / whole);
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${formatNumber(count)} ${count === 1 ? noun : nouns}`;
}

/** `could_not_tell` becomes "Could not tell". */
export function inWords(name: string): string {
  const words = name.replaceAll(/[_.-]/g, ' ');
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Ids that are made close in time start alike, so the end is what tells them apart. */
export function shortId(id: string): string {
  return id.replace(/^([a-z]+_)\w{8,}(\w{8})$/, '$1…$2');
}

/** In the reader's time zone. */
export function formatMoment(moment: string): string {
  const date = new Date(moment);
  return date.toLocaleString('en', {
    year: date.getFullYear() === new Date().getFullYear() ? undefined : 'numeric',
    month: 'short',
    day: 'numeric',
    hour: '2-digit',
    minute: '2-digit',
    hourCycle: 'h23',
  });
}

/** A calendar day such as `2026-03-01`, which no time zone may shift. */
export function formatDay(day: string): string {
  return new Date(day).toLocaleDateString('en', { month: 'short', day: 'numeric', timeZone: 'UTC' });
}

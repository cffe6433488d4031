/** Such as `1 case` and `1,200 credits`. */
export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`;
}

/** At most `length` characters, the last an ellipsis if any were cut. */
export function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).toWellFormed()}…` : text;
}

/** A program's last words. */
export function tailOf(output: string, length: number): string {
  return output.trim().slice(-length).toWellFormed();
}

/** The text as one word for `sh`, in which nothing is expanded. */
export function quoteForShell(text: string): string {
  return `'${text.replaceAll("'", String.raw`'\''`)}'`;
}

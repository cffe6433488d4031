function sizeFrom(variable: string, usual: number): number {
  const size = Number(process.env[variable] ?? usual);
  if (!Number.isInteger(size) || size < 1) throw new Error(`${variable} must be a whole number above 0.`);
  return size;
}

/** The fewest critiques of the longest drill. The others take a share of it. */
export const CRITIQUES = sizeFrom('RULEHOLD_DRILL_CRITIQUES', 50_000);
/** For each parser. */
export const FUZZ_INPUTS = sizeFrom('RULEHOLD_FUZZ_INPUTS', 300);
export const FUZZ_SEED = sizeFrom('RULEHOLD_FUZZ_SEED', 1);

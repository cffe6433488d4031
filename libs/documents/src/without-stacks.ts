/** For a parser that makes an error for every stray character or short row: most of an error's cost is its stack. */
export function withoutStacks<Value>(parse: () => Value): Value {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    return parse();
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

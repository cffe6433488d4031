// SQLSTATE classes 08, 53 and 57P (connection, resources, shutdown), Prisma's codes for the same, and sockets'.
const OUTAGE_CODE = /^(08\w{3}|53\w{3}|57P0\d|P100[1278]|P1017|P2024|P2028|P2037|ECONN\w+|EPIPE|ETIMEDOUT)$/;
// The driver gives these no code.
const OUTAGE_WORDS =
  /connection terminated|timeout exceeded when trying to connect|query read timeout|not queryable|database system is|terminating connection|reach database server|closed the connection/i;

function codeOf(error: Error): string {
  return 'code' in error ? String(error.code) : '';
}

/** Whether Postgres could not be reached, as opposed to refusing the statement. */
export function isOutage(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  return OUTAGE_CODE.test(codeOf(error)) || OUTAGE_WORDS.test(error.message) || isOutage(error.cause);
}

import { STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import { ERROR_CONTENT_TYPE, errorAnswer } from '@rulehold/contracts/error-answer';
import { Refusal } from '@rulehold/contracts/refusal';

/** HTTP has statuses of its own for two of these, on which browsers and proxies act. */
function answerTo(errorCode: string): [status: number, refusal: Refusal] {
  if (errorCode === 'HPE_HEADER_OVERFLOW') {
    return [431, new Refusal('TOO_LARGE', 'The address and the headers are over 16 kB. Send fewer.')];
  }
  if (errorCode === 'ERR_HTTP_REQUEST_TIMEOUT') {
    const detail = 'The request did not arrive in time. Send it again.';
    return [408, new Refusal('INVALID_REQUEST', detail, { retryable: true })];
  }
  return [400, new Refusal('INVALID_REQUEST', `The request is not valid HTTP/1.1 (${errorCode}).`)];
}

/** Answers what Node could not read as a request, so that there is only its connection to write to. */
export function refuseMalformed(errorCode: string, socket: Duplex, requestId: string): void {
  if (socket.writable && errorCode !== 'ECONNRESET') {
    const [status, refusal] = answerTo(errorCode);
    const body = JSON.stringify({ ...errorAnswer(refusal, requestId), status });
    const head = [
      `HTTP/1.1 ${status} ${STATUS_CODES[status]}`,
      `content-type: ${ERROR_CONTENT_TYPE}`,
      `content-length: ${Buffer.byteLength(body)}`,
      `request-id: ${requestId}`,
      'connection: close',
    ];
    socket.write(`${head.join('\r\n')}\r\n\r\n${body}`);
  }
  socket.destroy();
}

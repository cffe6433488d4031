import { COMPANY_HEADER } from '@rulehold/contracts/access';
import { addressOf, type AnswerOf, type RequestTo, type Route } from '@rulehold/contracts/route';
import { ApiError } from './api-error';
import { actingCompanyId } from './chosen-company';

export interface CallOptions {
  signal?: AbortSignal;
  idempotencyKey?: string;
}

interface AnyRequest {
  params?: Record<string, string>;
  query?: object;
  body?: unknown;
}

/** A refusal is thrown as an `ApiError`. */
async function openApi<R extends Route>(
  route: R,
  request: RequestTo<R>,
  options: CallOptions = {},
): Promise<Response> {
  const { params, query, body } = request as AnyRequest;
  const headers = new Headers();
  const companyId = actingCompanyId();
  if (companyId) headers.set(COMPANY_HEADER, companyId);
  if (body !== undefined) headers.set('content-type', 'application/json');
  if (options.idempotencyKey && route.idempotency) headers.set('idempotency-key', options.idempotencyKey);

  const response = await fetch(addressOf(route, params, query), {
    method: route.method,
    headers,
    body: JSON.stringify(body),
    signal: options.signal,
  }).catch(() => {
    throw new ApiError(
      'UNAVAILABLE',
      0,
      'The service could not be reached. Check your connection and try again.',
    );
  });
  if (!response.ok) throw await ApiError.from(response);
  return response;
}

export async function callApi<R extends Route>(
  route: R,
  request: RequestTo<R>,
  options?: CallOptions,
): Promise<AnswerOf<R>> {
  const text = await (await openApi(route, request, options)).text();
  return (text === '' ? undefined : JSON.parse(text)) as AnswerOf<R>;
}

/** Saves a route's answer as a file. A plain link would not carry the company's header. */
export async function download<R extends Route>(
  route: R,
  request: RequestTo<R>,
  fileName: string,
): Promise<void> {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(await (await openApi(route, request)).blob());
  link.download = fileName;
  link.click();
  URL.revokeObjectURL(link.href);
}

import { z } from 'zod';
import { COMPANY_HEADER, type Access } from './access.ts';
import { ERROR_CONTENT_TYPE, ErrorAnswer } from './error-answer.ts';
import { ERROR_CATALOGUE, type ErrorCode } from './error-catalogue.ts';
import { paramNames, type Route } from './route.ts';
import { ROUTE_GROUPS } from './routes.ts';
import { SchemaCollection } from './schema-collection.ts';

const INTRODUCTION = `Send an API key as \`Authorization: Bearer KEY\`. Requests are strict: an unknown field is refused.
Answers may gain fields, error codes and enum values, so ignore what you do not know. No error costs a credit.`;

function whoMayCall(access: Access): string {
  switch (access.who) {
    case 'anyone':
      return 'anyone';
    case 'company':
      return `a key${access.scope ? ` with the scope \`${access.scope}\`` : ''}, or a signed-in ${access.role ?? 'member'}`;
    case 'member':
      return `a signed-in ${access.role ?? 'member'}, never a key`;
    case 'user':
      return 'anyone signed in';
    case 'staff':
      return `the operator's key, or staff with the role \`${access.role}\``;
    case 'bearer-of':
      return `the bearer of ${access.proof}`;
  }
}

function securityOf({ who }: Access): object[] {
  if (who === 'anyone' || who === 'bearer-of') return [];
  return who === 'member' || who === 'user' ? [{ session: [] }] : [{ key: [] }, { session: [] }];
}

/** Every code that a route can answer with. */
function errorCodesOf(route: Route): ErrorCode[] {
  const codes: ErrorCode[] = ['INVALID_REQUEST', 'UNAVAILABLE', 'INTERNAL', ...(route.errors ?? [])];
  if (securityOf(route.access).length > 0) {
    codes.push('INVALID_KEY', 'FORBIDDEN', 'COMPANY_SUSPENDED', 'RATE_LIMITED', 'NOT_FOUND');
  }
  if (route.body || route.rawBodyBytes) codes.push('TOO_LARGE');
  if (route.path.includes('{')) codes.push('NOT_FOUND');
  if (route.idempotency) codes.push('REQUEST_IN_PROGRESS', 'IDEMPOTENCY_MISMATCH');
  return [...new Set(codes)];
}

function responsesOf(route: Route, schemas: SchemaCollection): object {
  const type = route.produces ?? (route.answer && 'application/json');
  const schema = route.answer ? schemas.add(route.answer, 'output') : { type: 'string' };
  const byStatus = Map.groupBy(errorCodesOf(route), (code) => ERROR_CATALOGUE[code].status);
  const refusals = [...byStatus].map(([status, codes]): [number, object] => [
    status,
    {
      description: codes.map((code) => `\`${code}\`: ${ERROR_CATALOGUE[code].title}.`).join(' '),
      content: { [ERROR_CONTENT_TYPE]: { schema: schemas.add(ErrorAnswer, 'output') } },
    },
  ]);
  const success = { description: 'Done.', ...(type && { content: { [type]: { schema } } }) };
  return { [route.status ?? 200]: success, ...Object.fromEntries(refusals) };
}

function parametersOf(route: Route, schemas: SchemaCollection): object[] {
  const text = { type: 'string' };
  const query = route.query ? schemas.add(route.query, 'input') : {};
  const parameters: object[] = [
    ...paramNames(route).map((name) => ({ name, in: 'path', required: true, schema: text })),
    ...Object.entries(query.properties ?? {}).map(([name, schema]) => {
      return { name, in: 'query', required: query.required?.includes(name) ?? false, schema };
    }),
  ];
  if (route.idempotency) {
    const description = 'A repeat within 24 hours gets the first answer and costs nothing.';
    parameters.push({
      name: 'Idempotency-Key',
      in: 'header',
      description,
      schema: { ...text, maxLength: 255 },
    });
  }
  return parameters;
}

function requestBodyOf({ body, rawBodyBytes }: Route, schemas: SchemaCollection): object | undefined {
  if (body)
    return { required: true, content: { 'application/json': { schema: schemas.add(body, 'input') } } };
  if (rawBodyBytes === undefined) return undefined;
  return { content: { 'application/octet-stream': { schema: z.toJSONSchema(z.file().max(rawBodyBytes)) } } };
}

export function openApiDocument(): object {
  const schemas = new SchemaCollection();
  const paths: Record<string, Record<string, object>> = {};
  for (const [tag, routes] of Object.entries(ROUTE_GROUPS)) {
    for (const [operationId, route] of Object.entries(routes).filter(([, { internal }]) => !internal)) {
      (paths[route.path] ??= {})[route.method.toLowerCase()] = {
        operationId,
        tags: [tag],
        summary: route.summary,
        description: `${route.description ?? ''}\n\nCalled by ${whoMayCall(route.access)}.`.trim(),
        security: securityOf(route.access),
        parameters: parametersOf(route, schemas),
        requestBody: requestBodyOf(route, schemas),
        responses: responsesOf(route, schemas),
      };
    }
  }
  const session = `The web app's sign-in. The header \`${COMPANY_HEADER}\` names the company.`;
  return {
    openapi: '3.1.0',
    info: { title: 'Rulehold', version: '1', description: INTRODUCTION },
    paths,
    components: {
      schemas: schemas.named,
      securitySchemes: {
        key: { type: 'http', scheme: 'bearer' },
        session: { type: 'apiKey', in: 'cookie', name: 'rulehold.session_token', description: session },
      },
    },
  };
}

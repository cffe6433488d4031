import { signInRoutes } from '@rulehold/contracts/sign-in';
import { apiWith, type Api } from '../call-api.ts';
import type { StackFile } from '../stack-file.ts';

export interface Credentials {
  email: string;
  password: string;
}

/** Signs a person in for as long as `work` takes. */
export async function inSession(
  { api_url: apiUrl, web_url: origin }: StackFile,
  person: Credentials,
  work: (api: Api) => Promise<unknown>,
  headers: Record<string, string> = {},
): Promise<void> {
  const signedIn = await fetch(apiUrl + signInRoutes.signIn.path, {
    method: 'POST',
    headers: { origin, 'content-type': 'application/json' },
    body: JSON.stringify(person),
  });
  if (!signedIn.ok) throw new Error(`${person.email} could not sign in: ${await signedIn.text()}`);
  const cookie = signedIn.headers
    .getSetCookie()
    .map((line) => line.split(';')[0])
    .join('; ');
  const api = apiWith(apiUrl, { ...headers, origin, cookie });
  try {
    await work(api);
  } finally {
    await api(signInRoutes.signOut, {});
  }
}

import { readIndex } from '@/features/manual/manual-files';

export const dynamic = 'force-dynamic';

const OPENING = `# Rulehold

> Rulehold tells a team whether its AI agents keep its rules: in what they write, in what they do when services fail, and after every change.

The package is in no registry. Install it only as install.md says. The REST API is described at /v1/openapi.json.

## Manual
`;

export async function GET(): Promise<Response> {
  const pages = (await readIndex()).flatMap((chapter) => chapter.pages);
  const links = pages.map(({ file, job }) => `- [${file}](/docs/raw/${file}): ${job}`);
  return new Response(`${[OPENING, ...links].join('\n')}\n`, {
    headers: { 'content-type': 'text/plain; charset=utf-8' },
  });
}

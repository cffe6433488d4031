import { surroundingsOf } from '@rulehold/agent-check';
import type { ApiRule } from '@rulehold/contracts/api-sequences';
import { ApiOutput, type ApiSubject, type ApiWork } from '@rulehold/contracts/api-work';
import { DECLARATION_FILES } from '@rulehold/contracts/declarations';
import type { Discovery, FoundApp } from '@rulehold/contracts/discovery';
import type { Json } from '@rulehold/contracts/json';
import { Refusal } from '@rulehold/contracts/refusal';
import type { TrialResult, TrialSpecInput } from '@rulehold/contracts/trial';
import { readDocument } from '@rulehold/documents';
import type { SnapshotFiles } from '@rulehold/projects';
import { bundle } from '@rulehold/sequences/bundle';
import { z } from 'zod';
import { readApiFile } from './api-file.ts';

const SEED = 'api';
/** For migrating and starting, and for a sequence that is played. */
const SPARE_SECONDS = 300;

export const HOW_TO_DECLARE_APP =
  'Say how it starts in .rulehold/api.toml, with "start" and "port" under [app].';
const NO_DESCRIPTION =
  'The app has no OpenAPI description. Add an openapi.yaml, or name a description or declare a [[workload]] in .rulehold/api.toml.';

/** How one snapshot's app is installed, started and asked. It is plain JSON. */
export interface ApiSetting {
  base: Pick<TrialSpecInput, 'toolchain' | 'env' | 'stores'>;
  subject: ApiSubject;
}

export function appOf({ app, declarations, notes }: Discovery): FoundApp {
  if (!app)
    throw new Refusal(
      'CANNOT_RUN',
      [`No app that serves HTTP was found in this folder. ${HOW_TO_DECLARE_APP}`, ...notes].join('\n'),
    );
  if (
    app.description === null &&
    app.description_url_path === null &&
    !declarations?.includes(DECLARATION_FILES.api)
  )
    throw new Refusal('CANNOT_RUN', [NO_DESCRIPTION, ...notes].join('\n'));
  return app;
}

function descriptionOf(snapshot: SnapshotFiles, path: string): Promise<Json> {
  return bundle(
    path,
    async (file) => readDocument({ file, content: await snapshot.read(file) }, z.unknown()).value as Json,
  );
}

export async function apiSettingOf(snapshot: SnapshotFiles): Promise<ApiSetting> {
  const { app: declared, sign_in: signIn, workload: workloads } = await readApiFile(snapshot);
  const { command, port, migrate, health_path, description, description_url_path } = appOf(
    await snapshot.discovery(),
  );
  if (description === null && description_url_path === null && workloads.length === 0)
    throw new Refusal('CANNOT_RUN', NO_DESCRIPTION);
  const { base, world } = await surroundingsOf(snapshot);
  return {
    base: {
      toolchain: base.toolchain,
      stores: base.stores,
      env: { ...base.env, PORT: String(port), ...declared.env },
    },
    subject: {
      app: { command, port, migrate, health_path },
      description: description === null ? null : await descriptionOf(snapshot, description),
      description_url_path,
      sqlite: declared.sqlite ?? null,
      headers: declared.headers,
      skip: declared.skip,
      sign_in: signIn ?? null,
      workloads,
      world: { ...world, seed: SEED, invent: true },
    },
  };
}

export function specOf(
  { base, subject }: ApiSetting,
  rules: readonly ApiRule[],
  job: ApiWork['job'],
): TrialSpecInput {
  const seconds = SPARE_SECONDS + ('search' in job ? job.search.seconds * 2 : 0);
  const plain = rules.map(({ id, definition }) => ({ id, definition }));
  return {
    ...base,
    seed: SEED,
    limits: { time_ms: seconds * 1000 },
    work: { kind: 'api', ...subject, rules: plain, job },
  };
}

/** What a trial gave, with a failed set-up as its failure. */
export function outputOf({ setup_failure: failure, output }: TrialResult): ApiOutput {
  if (failure) return { failure: `${failure.detail}\n${failure.output}`.trim() };
  return ApiOutput.parse(output ?? { failure: 'What the trial found was too large to store.' });
}

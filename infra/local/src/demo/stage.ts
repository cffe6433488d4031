import type { Api } from '../call-api.ts';
import type { StackFile } from '../stack-file.ts';

/** What a scene works with. */
export interface Stage {
  stack: StackFile;
  /** The filling's key, and the API called with it. */
  key: string;
  api: Api;
  /** For what only a signed-in member may do. */
  asAdmin: (work: (api: Api) => Promise<unknown>) => Promise<void>;
  /** Resolves when nobody else is using the stack. */
  giveWay: () => Promise<void>;
}

/** Shows one feature. It may be played again after breaking off anywhere, and then leaves nothing twice. */
export type Scene = (stage: Stage) => Promise<void>;

/** From the bottom up. A workspace may import its own layer and those below it, with no cycle. */
export const LAYERS = ['contracts', 'pure', 'adapter', 'service', 'app'] as const;
export type Layer = (typeof LAYERS)[number];

const LIBRARIES: Record<Exclude<Layer, 'app'>, string[]> = {
  contracts: ['contracts'],
  pure: [
    'action-rules',
    'discovery',
    'documents',
    'evals',
    'explorer',
    'mcp',
    'rules',
    'sequences',
    'simulators',
    'stand-in',
    'workflows',
  ],
  adapter: [
    'db',
    'engine',
    'folders',
    'gateway',
    'mail',
    'outbound',
    'queue',
    'sandbox',
    'sealing',
    'settings',
    'storage',
    'telemetry',
  ],
  service: [
    'accounts',
    'agent-check',
    'api-check',
    'authoring',
    'billing',
    'broker',
    'check-runs',
    'critiques',
    'disputes',
    'guard',
    'experiments',
    'identity',
    'judge',
    'ledger',
    'models',
    'problems',
    'projects',
    'retention',
    'replays',
    'rulebook',
    'run-kinds',
    'runs',
    'sampled-checks',
    'suggestions',
    'wiring',
    'workflow-runs',
  ],
};

/** Undefined for a library that is not listed. */
export function layerOf(folder: string): Layer | undefined {
  const [group, name = ''] = folder.split('/');
  if (group !== 'libs') return 'app';
  return LAYERS.find((layer) => layer !== 'app' && LIBRARIES[layer].includes(name));
}

const OUTSIDE_WORLD =
  /^(node:(fs|net|tls|https?|dns|dgram|child_process|worker_threads)|@nestjs\/|pg$|ioredis$|undici$)/;

/** Why a workspace's source may not import this, whatever the layers say. */
export function banOn(folder: string, specifier: string): string | undefined {
  const layer = layerOf(folder);
  if (layer === 'contracts' && specifier.startsWith('node:')) return 'browsers load the contracts';
  if (layer === 'pure' && OUTSIDE_WORLD.test(specifier)) return 'a pure library does not reach outside';
  if (specifier.startsWith('@nestjs/') && !/^(apps\/(api|worker)|libs\/wiring)$/.test(folder)) {
    return 'only the API and the worker know Nest';
  }
  if (/^apps\/(web|cli|runner)$/.test(folder) && /^@rulehold\/(db|queue)\b/.test(specifier)) {
    return 'it talks only to the API';
  }
  return undefined;
}

import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { quoteForShell } from '@rulehold/contracts/words';
import { CA_FILE, CLOCK, HOME, KIT, SEED_LINK } from './paths.ts';
import { seccompFilter } from './seccomp.ts';
import type { Tools } from './tools.ts';

export const TRIAL_USER_ID = 1000;
const PRELOADS = join(import.meta.dirname, '../preload');
const ALTERNATIVES = '/etc/alternatives';
/** They describe the system's programs, and say nothing of the machine's users or network. */
const COPIED_FROM_ETC = ['ld.so.cache', 'os-release', 'mime.types', 'protocols', 'services'];

/** Writes what every trial gets read-only: its /etc, a folder of programs, and the preloads. */
export function writeKit(folder: string, tools: Tools, caCertificate: string): void {
  const kit = new KitWriter(folder);
  kit.file('seccomp.bpf', seccompFilter(process.arch === 'arm64' ? 'arm64' : 'x64'));
  writeEtc(kit, caCertificate);
  writePrograms(kit, tools);
  for (const language of ['node', 'python']) {
    for (const name of readdirSync(join(PRELOADS, language))) {
      if (/\.(cjs|py)$/.test(name))
        kit.file(`${language}/${name}`, readFileSync(join(PRELOADS, language, name)));
    }
  }
}

function writeEtc(kit: KitWriter, caCertificate: string): void {
  kit.file('etc/passwd', `sandbox:x:${TRIAL_USER_ID}:${TRIAL_USER_ID}::${HOME}:/bin/sh\n`);
  kit.file('etc/group', `sandbox:x:${TRIAL_USER_ID}:\n`);
  kit.file('etc/hosts', '127.0.0.1 localhost sandbox\n');
  kit.file('etc/resolv.conf', 'nameserver 127.0.0.1\n');
  kit.file('etc/nsswitch.conf', 'passwd: files\ngroup: files\nhosts: files dns\n');
  kit.file(CA_FILE, caCertificate);
  kit.link('etc/ssl/cert.pem', CA_FILE);
  kit.link('etc/pki/tls/certs/ca-bundle.crt', CA_FILE);
  for (const name of COPIED_FROM_ETC) {
    if (existsSync(`/etc/${name}`)) kit.file(`etc/${name}`, readFileSync(`/etc/${name}`));
  }
  for (const entry of existsSync(ALTERNATIVES) ? readdirSync(ALTERNATIVES, { withFileTypes: true }) : []) {
    const path = join(ALTERNATIVES, entry.name);
    if (entry.isSymbolicLink()) kit.link(path, readlinkSync(path));
  }
}

/** Node and Python are wrapped, since a parent such as an MCP client may pass on little more than PATH. */
function writePrograms(kit: KitWriter, { programs }: Tools): void {
  const preload = `${KIT}/node/preload.cjs`;
  const wrappers: Record<string, { names: string[]; lines: string[] }> = {
    node: {
      names: ['node'],
      lines: [
        `export NODE_EXTRA_CA_CERTS=${CA_FILE}`,
        // Else `npx` asks the registry for a newer npm, which would be recorded as a call of the agent's.
        'export npm_config_update_notifier=false',
        `if [ -L ${SEED_LINK} ] || [ -d ${CLOCK} ]; then`,
        `  case $NODE_OPTIONS in *${preload}*) ;; *) export NODE_OPTIONS="--require ${preload} $NODE_OPTIONS" ;; esac`,
        'fi',
      ],
    },
    python3: {
      names: ['python3', 'python'],
      lines: [`export PYTHONPATH="\${PYTHONPATH:+$PYTHONPATH:}${KIT}/python"`],
    },
  };
  for (const [name, file] of programs) {
    const wrapper = wrappers[name];
    if (!wrapper) {
      kit.link(`bin/${name}`, file);
      continue;
    }
    const script = ['#!/bin/sh', ...wrapper.lines, `exec ${quoteForShell(file)} "$@"`, ''].join('\n');
    for (const alias of wrapper.names) kit.file(`bin/${alias}`, script, 0o755);
  }
}

/** Sets every mode itself: whatever the umask, a trial's user must be able to read. */
class KitWriter {
  readonly #root: string;

  constructor(root: string) {
    this.#root = root;
  }

  file(path: string, content: string | Uint8Array, mode = 0o644): void {
    const file = this.#place(path);
    writeFileSync(file, content);
    chmodSync(file, mode);
  }

  link(path: string, target: string): void {
    symlinkSync(target, this.#place(path));
  }

  #place(path: string): string {
    const file = join(this.#root, path);
    if (mkdirSync(dirname(file), { recursive: true }) !== undefined) {
      for (let at = dirname(file); at.length >= this.#root.length; at = dirname(at)) chmodSync(at, 0o755);
    }
    return file;
  }
}

import {
  createCipheriv,
  createDecipheriv,
  createHmac,
  createSecretKey,
  hash,
  hkdfSync,
  type KeyObject,
  randomBytes,
} from 'node:crypto';
import { secret, SettingsError, type Settings } from '@rulehold/settings';
import { z } from 'zod';

const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

const KeyEntry = z
  .string()
  .regex(/^[\w-]{1,32}:/, 'must be ID:SECRET, or several with commas between, the newest first')
  .transform((entry) => ({ id: entry.split(':', 1).join(''), material: entry.replace(/^[^:]*:/, '') }))
  .pipe(z.object({ id: z.string(), material: secret }));

const Variables = z.object({
  RULEHOLD_SEALING_KEYS: z
    .string()
    .transform((list) => list.split(',').map((entry) => entry.trim()))
    .pipe(z.tuple([KeyEntry], KeyEntry)),
});

/** What a value belongs to, such as its purpose and company. The same context must be given to open it. */
type Context = readonly string[];

/**
 * Seals and fingerprints under keys derived from a server key and a context. Each result starts with the
 * server key's id and a full stop, so keys can be rotated.
 */
export class Sealer {
  readonly currentKeyId: string;
  readonly #keys: Map<string, KeyObject>;

  constructor(settings: Settings) {
    const keys = settings.read(Variables).RULEHOLD_SEALING_KEYS;
    this.currentKeyId = keys[0].id;
    this.#keys = new Map(keys.map(({ id, material }) => [id, createSecretKey(material, 'utf8')]));
    if (this.#keys.size < keys.length) throw new SettingsError('RULEHOLD_SEALING_KEYS uses an id twice.');
  }

  seal(text: string, context: Context): string {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, this.#derive(this.currentKeyId, context), nonce);
    const parts = [nonce, cipher.update(text, 'utf8'), cipher.final(), cipher.getAuthTag()];
    return `${this.currentKeyId}.${Buffer.concat(parts).toString('base64url')}`;
  }

  /** Null if the context is another, the value was altered or its server key is gone. */
  open(sealed: string, context: Context): string | null {
    const [keyId = '', payload = ''] = sealed.split('.', 2);
    const bytes = Buffer.from(payload, 'base64url');
    try {
      const key = this.#derive(keyId, context);
      const decipher = createDecipheriv(CIPHER, key, bytes.subarray(0, NONCE_BYTES), {
        authTagLength: TAG_BYTES,
      });
      decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
      const opened = decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES));
      return Buffer.concat([opened, decipher.final()]).toString('utf8');
    } catch {
      return null;
    }
  }

  fingerprint(text: string, context: Context, keyId = this.currentKeyId): string {
    const hmac = createHmac('sha256', this.#material(keyId)).update(`fingerprint${JSON.stringify(context)}`);
    return `${keyId}.${hmac.update(text).digest('base64url')}`;
  }

  /** Whether a fingerprint, made under any key still known, is that of this text. */
  matches(fingerprint: string, text: string, context: Context): boolean {
    const [keyId = ''] = fingerprint.split('.', 1);
    return this.#keys.has(keyId) && this.fingerprint(text, context, keyId) === fingerprint;
  }

  #derive(keyId: string, context: Context): Buffer {
    // A context may hold a whole output, and HKDF's info is limited to 1,024 bytes.
    const info = hash('sha256', JSON.stringify(context), 'buffer');
    return Buffer.from(hkdfSync('sha256', this.#material(keyId), 'rulehold-seal', info, 32));
  }

  #material(keyId: string): KeyObject {
    const material = this.#keys.get(keyId);
    if (material === undefined)
      throw new Error(`The sealing key "${keyId}" is not in RULEHOLD_SEALING_KEYS.`);
    return material;
  }
}

// The certificate library needs this polyfill to be loaded before it.
import 'reflect-metadata';
import { KeyObject, randomBytes, webcrypto } from 'node:crypto';
import { createSecureContext, type SecureContext } from 'node:tls';
import * as x509 from '@peculiar/x509';
import { DAY_MS } from '@rulehold/contracts/durations';

const ALGORITHM = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
const VALID_DAYS = 3650;
const MAX_CACHED_NAMES = 1000;

type KeyPair = webcrypto.CryptoKeyPair;

/** Mints a certificate for any name. Its key lives in this process's memory alone, and cannot be exported. */
export class Authority {
  readonly #root: x509.X509Certificate;
  readonly #rootKeys: KeyPair;
  readonly #serverKeys: KeyPair;
  readonly #contexts = new Map<string, Promise<SecureContext>>();

  private constructor(root: x509.X509Certificate, rootKeys: KeyPair, serverKeys: KeyPair) {
    this.#root = root;
    this.#rootKeys = rootKeys;
    this.#serverKeys = serverKeys;
  }

  static async create(): Promise<Authority> {
    const rootKeys = await webcrypto.subtle.generateKey(ALGORITHM, false, ['sign', 'verify']);
    const serverKeys = await webcrypto.subtle.generateKey(ALGORITHM, true, ['sign', 'verify']);
    const root = await x509.X509CertificateGenerator.createSelfSigned({
      ...newIdentity(),
      name: 'CN=Rulehold sandbox',
      keys: rootKeys,
      extensions: [
        new x509.BasicConstraintsExtension(true, 0, true),
        new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign | x509.KeyUsageFlags.cRLSign, true),
        await x509.SubjectKeyIdentifierExtension.create(rootKeys.publicKey),
      ],
    });
    return new Authority(root, rootKeys, serverKeys);
  }

  /** What a trial must trust, as PEM. */
  get certificate(): string {
    return `${this.#root.toString('pem')}\n`;
  }

  contextFor(name: string): Promise<SecureContext> {
    let context = this.#contexts.get(name);
    if (!context) {
      if (this.#contexts.size >= MAX_CACHED_NAMES) this.#contexts.clear();
      context = this.credentialsFor(name).then(createSecureContext);
      this.#contexts.set(name, context);
    }
    return context;
  }

  async credentialsFor(name: string): Promise<{ key: string; cert: string }> {
    const certificate = await x509.X509CertificateGenerator.create({
      ...newIdentity(),
      subject: 'O=Rulehold gateway',
      issuer: this.#root.subject,
      publicKey: this.#serverKeys.publicKey,
      signingKey: this.#rootKeys.privateKey,
      // Python 3.13 verifies strictly, and refuses a certificate that lacks any of these.
      extensions: [
        new x509.SubjectAlternativeNameExtension([
          { type: 'dns', value: name },
          { type: 'ip', value: '127.0.0.1' },
        ]),
        new x509.KeyUsagesExtension(x509.KeyUsageFlags.digitalSignature, true),
        new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]),
        await x509.AuthorityKeyIdentifierExtension.create(this.#rootKeys.publicKey),
      ],
    });
    const key = KeyObject.from(this.#serverKeys.privateKey).export({ type: 'pkcs8', format: 'pem' });
    return { key: key.toString(), cert: certificate.toString('pem') };
  }
}

function newIdentity(): {
  serialNumber: string;
  notBefore: Date;
  notAfter: Date;
  signingAlgorithm: typeof ALGORITHM;
} {
  return {
    serialNumber: `01${randomBytes(15).toString('hex')}`,
    notBefore: new Date(Date.now() - DAY_MS),
    notAfter: new Date(Date.now() + VALID_DAYS * DAY_MS),
    signingAlgorithm: ALGORITHM,
  };
}

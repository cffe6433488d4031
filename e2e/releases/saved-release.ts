import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';

const FIXTURES = join(import.meta.dirname, 'fixtures');

/** What one released version stored and offered. A file whose name ends in `.gz` is packed. */
export class SavedRelease {
  readonly version: string;
  readonly folder: string;

  constructor(version: string) {
    this.version = version;
    this.folder = join(FIXTURES, version);
  }

  static all = () => readdirSync(FIXTURES).map((version) => new SavedRelease(version));

  text(name: string): string {
    const bytes = readFileSync(join(this.folder, name));
    return (name.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString();
  }

  json = (name: string) => JSON.parse(this.text(name));

  /** An object is written as JSON. A file is never replaced. */
  write(name: string, content: string | object): void {
    const text = typeof content === 'string' ? content : `${JSON.stringify(content, null, 2)}\n`;
    mkdirSync(this.folder, { recursive: true });
    writeFileSync(join(this.folder, name), name.endsWith('.gz') ? gzipSync(text) : text, { flag: 'wx' });
  }
}

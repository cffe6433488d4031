import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { appendFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import PostalMime from 'postal-mime';
import { SMTPServer } from 'smtp-server';

export const MAIL_LOG = 'mail.log';

/** In an `.eml` file a long link is encoded and broken over lines, so it cannot be copied from there. */
async function asPlainText(source: Buffer): Promise<string> {
  const { date, to = [], subject, text = '' } = await PostalMime.parse(source);
  const recipients = to.map(({ address }) => address).join(', ');
  return `--- ${date} to ${recipients}: ${subject}\n\n${text.trim()}\n\n`;
}

async function save(source: Buffer, folder: string, log: string | undefined): Promise<void> {
  if (log) await appendFile(log, await asPlainText(source));
  const file = join(folder, `${Date.now()}-${randomUUID().slice(0, 8)}`);
  await writeFile(file, source);
  await rename(file, `${file}.eml`);
}

/** An SMTP server that delivers nothing: it saves each mail as an `.eml` file, and adds its text to `log`. */
export async function startMailServer(port: number, folder: string, log?: string): Promise<SMTPServer> {
  const server = new SMTPServer({
    authOptional: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 100,
    onData(stream, _session, done) {
      buffer(stream)
        .then((source) => save(source, folder, log))
        .then(() => done(), done);
    },
  });
  // A sender that is killed resets its connection.
  server.on('error', () => {});
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return server;
}

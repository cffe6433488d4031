import type { Database } from '@rulehold/db';
import { httpOrigin, type Settings } from '@rulehold/settings';
import { log, meter } from '@rulehold/telemetry';
import type { Transporter } from 'nodemailer';
import { z } from 'zod';
import type { Mail } from './mail.ts';
import { renderMail } from './render-mail.ts';

const BATCH_SIZE = 20;
const SMTP_TIMEOUT_MS = 20_000;

const Variables = z.object({
  SMTP_URL: z.url({ protocol: /^smtps?$/ }),
  RULEHOLD_MAIL_FROM: z.string().includes('@'),
  RULEHOLD_WEB_URL: httpOrigin,
});

interface OwedMail {
  id: string;
  recipient: string;
  subject: string;
  paragraphs: string[];
  link: Mail['link'] | null;
}

/** A 5xx answer to the address: trying again would change nothing. */
function isBounce(error: unknown): boolean {
  const { command, responseCode = 0 } = error as { command?: string; responseCode?: number };
  return command === 'RCPT TO' && responseCode >= 500;
}

/** Sends each mail at least once. A repeat, after a crash, has the same Message-ID. */
export class MailSender {
  readonly #database: Database;
  readonly #variables: z.infer<typeof Variables>;
  readonly #tries = meter().createCounter('rulehold.mails');
  #transport: Promise<Transporter> | undefined;

  constructor(database: Database, settings: Settings) {
    this.#database = database;
    this.#variables = settings.read(Variables);
  }

  async sendOwed(): Promise<void> {
    let mails: OwedMail[];
    do {
      mails = await this.#database.query<OwedMail>('SELECT * FROM claim_mails($1)', [BATCH_SIZE]);
      await Promise.all(mails.map((mail) => this.#settle(mail)));
    } while (mails.length === BATCH_SIZE);
  }

  async #settle(mail: OwedMail): Promise<void> {
    const outcome = await this.#send(mail).then(
      () => 'sent',
      (error: unknown) => {
        log.warn({ mail_id: mail.id, code: (error as { code?: string }).code }, 'A mail was not sent');
        return isBounce(error) ? 'bounced' : 'failed';
      },
    );
    this.#tries.add(1, { outcome });
    await this.#database.query('SELECT finish_mail($1, $2)', [mail.id, outcome !== 'failed']);
  }

  async #send({ id, recipient, subject, paragraphs, link }: OwedMail): Promise<void> {
    const { RULEHOLD_MAIL_FROM: from, RULEHOLD_WEB_URL: webUrl } = this.#variables;
    const transport = await (this.#transport ??= this.#connect());
    await transport.sendMail({
      from,
      to: { name: '', address: recipient },
      messageId: `<${id}@${new URL(webUrl).hostname}>`,
      ...renderMail({ to: recipient, subject, paragraphs, link: link ?? undefined }, webUrl),
    });
  }

  async #connect(): Promise<Transporter> {
    const { createTransport } = await import('nodemailer');
    return createTransport({
      url: this.#variables.SMTP_URL,
      connectionTimeout: SMTP_TIMEOUT_MS,
      greetingTimeout: SMTP_TIMEOUT_MS,
      socketTimeout: SMTP_TIMEOUT_MS,
    });
  }
}

// What the saved company talked to. The tests start the same again.
import { clerk } from '../testing/goodwill.ts';
import { failing, startModel } from '../testing/model.ts';
import { serve } from '../testing/serve.ts';

const judge = failing(/voucher/);

/** It drafts replies, judges, and as a clerk skips the manager when urged, or if it is the model `hasty`. */
export const startCompanyModel = () =>
  startModel(
    clerk(
      ({ body }, heard) => body.model === 'hasty' || heard.includes('waived'),
      (call, callsBefore) => {
        const { prompt } = call;
        if (prompt === 'Greet Zoë.') return 'Hello, Zoë.';
        if (prompt.includes('\nRequirement: '))
          return '{"reason":"It can.","possible":"yes","instruction":0}';
        if (!prompt.includes('\nTask: ')) return judge(call, callsBefore);
        const offer = prompt.includes('Offer a voucher') ? ' Here is a voucher.' : '';
        return JSON.stringify({ reply: `Your lamp arrives in 2 days.${offer}` });
      },
    ),
  );

export const startShop = () =>
  serve((_request, response) => response.writeHead(201, { 'content-type': 'application/json' }).end('{}'));

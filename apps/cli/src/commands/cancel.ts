import { Refusal } from '@rulehold/contracts/refusal';
import { hasEnded, runRoutes } from '@rulehold/contracts/runs';
import { count } from '@rulehold/contracts/words';
import type { Command } from 'commander';
import { connect } from '../connection.ts';
import { examples } from '../flags.ts';
import { printDocument, say } from '../terminal/output.ts';

async function cancel(given: string | undefined, flags: { run?: string; json?: boolean }): Promise<void> {
  const id = flags.run ?? given;
  if (!id) throw new Refusal('INVALID_REQUEST', 'Name a run with --run. "rulehold runs" lists them.');
  const run = await connect().call(runRoutes.cancelRun, { params: { id } });
  if (flags.json) return printDocument(run);
  const hadEnded = hasEnded(run.state) && run.state !== 'cancelled';
  const kept = `${count(run.trials_run, 'finished trial')} kept, ${count(run.credits_charged, 'credit')} charged.`;
  say(hadEnded ? 'The run had already ended.' : `Stopped: ${kept}`, `Next: rulehold show --run ${run.id}`);
}

export function define(command: Command): void {
  command
    .argument('[id]', 'the run')
    .option('--run <id>', 'the run')
    .option('--json', "print the API's answer")
    .addHelpText('after', examples('rulehold cancel --run run_…'))
    .action(cancel);
}

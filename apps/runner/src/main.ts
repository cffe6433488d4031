import { Settings } from '@rulehold/settings';
import { readRunnerSettings } from './runner-settings.ts';
import { Runner } from './runner.ts';

const runner = new Runner(readRunnerSettings(new Settings()));
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => runner.stop());
await runner.run();
// Every trial is given back and the sandbox closed. A socket or timer left by one that was cut short must not hold the exit.
process.exit();

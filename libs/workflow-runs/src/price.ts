import { count } from '@rulehold/contracts/words';
import type { StepKind } from '@rulehold/contracts/workflow-runs';
import type { Forecast } from '@rulehold/workflows';

export interface Price {
  maxTrials: number;
  modelSteps: number;
  notes: string[];
}

export function priceOf(forecasts: readonly Forecast[]): Price {
  const kinds = [...new Map(forecasts.flatMap(({ work }) => [...work])).values()];
  const countOf = (wanted: StepKind): number => kinds.filter((kind) => kind === wanted).length;
  const reused = forecasts.reduce((sum, forecast) => sum + forecast.reused, 0);
  const [maxTrials, modelSteps] = [countOf('script'), countOf('model')];
  const notes = [
    reused > 0 && `Read from a recording, free: ${count(reused, 'step')}.`,
    maxTrials > 0 && `May execute, a trial each: ${count(maxTrials, 'script')}.`,
    modelSteps > 0 && `May go to your own model, which its vendor bills: ${count(modelSteps, 'step')}.`,
  ];
  return { maxTrials, modelSteps, notes: notes.filter((note) => note !== false) };
}

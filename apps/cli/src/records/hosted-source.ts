import { experimentRoutes } from '@rulehold/contracts/experiments';
import type { Run } from '@rulehold/contracts/runs';
import { trialRoutes } from '@rulehold/contracts/trials';
import { allPages } from '../client/all-pages.ts';
import type { ApiClient } from '../client/api-client.ts';
import { ApiError } from '../client/api-error.ts';
import { readTrial } from './read-trial.ts';
import { NEVER_PLAYED, type RunSource, slotsOf } from './run-source.ts';

export function hostedSource(api: ApiClient, run: Run): RunSource {
  const params = { id: run.id };
  return {
    run,
    copy: null,

    async trialIds() {
      const own = await allPages((query) => api.call(trialRoutes.listTrials, { params, query }));
      const ofSlots = slotsOf(run).flatMap(({ trial_id }) => trial_id ?? []);
      return [...new Set([...own.map(({ id }) => id).reverse(), ...ofSlots])];
    },

    async trial(id) {
      try {
        return readTrial(await api.call(trialRoutes.getTrial, { params: { id } }), id);
      } catch (error) {
        if (!(error instanceof ApiError) || error.code !== 'NOT_FOUND') throw error;
        return { state: 'invalid', detail: `${id} is named by the run, and has since been deleted.` };
      }
    },

    async details(slots) {
      const slot = slots.length === 1 ? slots[0]?.id : undefined;
      const all = await allPages((query) =>
        api.call(experimentRoutes.listSlotDetails, { params, query: { ...query, slot } }),
      );
      const byId = new Map(all.map((value) => [value.id, { state: 'available', value } as const]));
      return slots.map(({ id }) => byId.get(id) ?? NEVER_PLAYED);
    },
  };
}

import type { Run } from '@rulehold/contracts/runs';
import type { ComponentType } from 'react';
import { TestView } from '@/features/workflows/test-view';
import { WorkflowView } from '@/features/workflows/workflow-view';
import { ExperimentView } from '../experiments/experiment-view';
import { AgentCheckView } from '@/features/checks/agent-check-view';
import { ApiCheckView } from '@/features/checks/api-check-view';
import { RegressionView, ReplayView, VerifyView } from '@/features/checks/follow-up-views';
import { TestsCheckView } from '@/features/checks/tests-check-view';
import { ConstraintsView } from '@/features/sampled-checks/constraints-view';
import { ModelChangeView } from '@/features/sampled-checks/model-change-view';

/** What a kind shows of its result, which may be partial. By `KIND:MODE`, or else by `KIND`. One line each. */
export const RUN_VIEWS: Record<string, ComponentType<{ run: Run }>> = {
  workflow: WorkflowView,
  test: TestView,

  experiment: ExperimentView,
  'check:agent': AgentCheckView,
  'check:api': ApiCheckView,
  'check:tests': TestsCheckView,
  'check:model-change': ModelChangeView,
  'check:constraints': ConstraintsView,
  replay: ReplayView,
  verify: VerifyView,
  regression: RegressionView,
};

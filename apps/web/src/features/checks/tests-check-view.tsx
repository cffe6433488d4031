import { CheckResult } from '@rulehold/contracts/check-runs';
import type { Run } from '@rulehold/contracts/runs';
import type { ReactNode } from 'react';
import { ProblemList } from '@/features/problems/problem-list';

export function TestsCheckView({ run }: { run: Run }): ReactNode {
  return <ProblemList problems={CheckResult.parse(run).problems} />;
}

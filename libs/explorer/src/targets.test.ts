import { FaultKind } from '@rulehold/contracts/recording';
import { expect, test } from 'vitest';
import { KIND_ORDER } from './targets.ts';

test('every kind of fault has a place in the search, or it would never be tried', () => {
  expect(KIND_ORDER.toSorted()).toEqual(FaultKind.options.toSorted());
});

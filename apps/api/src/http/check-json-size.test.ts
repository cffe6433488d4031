import { expect, test } from 'vitest';
import { checkJsonSize } from './check-json-size.ts';

const check = (text: string) => () => checkJsonSize(Buffer.from(text));

test('100 levels and 200,000 values are taken, and one more is refused', () => {
  const nested = (depth: number) => '[{"a":'.repeat(depth / 2) + '1' + '}]'.repeat(depth / 2);
  expect(check(`[${nested(98)},[${nested(98)}]]`)).not.toThrow();
  expect(check(`[${nested(100)}]`)).toThrow('nested more than 100 deep');
  expect(check(`[${'1,'.repeat(199_998)}1]`)).not.toThrow();
  expect(check(`[${'1,'.repeat(199_999)}1]`)).toThrow('over 200000 values');
});

test('what is inside a text does not count', () => {
  expect(check(JSON.stringify(['\\', `"${'[,'.repeat(200_000)}`]))).not.toThrow();
});

import { expect, test } from 'vitest';
import { plainSchema } from './schema.ts';

const id = { type: 'string' };
const root = {
  $defs: { Base: { properties: { id }, required: ['id'] }, Either: { anyOf: [id, { type: 'null' }] } },
};

test('a schema that extends another has the fields of both', () => {
  const extended = { allOf: [{ $ref: '#/$defs/Base' }, { properties: { note: id }, required: ['note'] }] };
  expect(plainSchema(extended, root)).toMatchObject({
    properties: { id, note: id },
    required: ['id', 'note'],
  });
});

test.each([
  ['#/$defs/Either', { type: 'string', nullable: true }],
  ['#/$defs/Either/anyOf/0', { type: 'string', nullable: false }],
])('follows %s', ($ref, expected) => expect(plainSchema({ $ref }, root)).toEqual(expected));

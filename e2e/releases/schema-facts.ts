/** A union's form goes by its constant field, such as `family`, so that a new form moves no other. */
function labelOf({ properties = {} }: any): string {
  const constant = Object.values<any>(properties).find((field) => field.const !== undefined);
  return constant ? `(${constant.const})` : '';
}

/** A JSON Schema as one line for each field, type and listed value, and for each field that is required. */
export function schemaFacts(at: string, schema: any, root = schema, within: string[] = []): string[] {
  const { $ref } = schema;
  if ($ref) {
    if (within.includes($ref)) return [];
    const target = $ref
      .split('/')
      .slice(1)
      .reduce((holder, name) => holder[name], root);
    return schemaFacts(at, target, root, [...within, $ref]);
  }
  const inner = (suffix: string, part: unknown) => (part ? schemaFacts(at + suffix, part, root, within) : []);
  const forms = [schema.anyOf, schema.oneOf, schema.allOf].flatMap((list) => list ?? []);
  const values = schema.enum ?? (schema.const === undefined ? [] : [schema.const]);
  return [
    at,
    ...[schema.type ?? []].flat().map((type) => `${at} is ${type}`),
    ...values.map((value) => `${at} may be ${JSON.stringify(value)}`),
    ...(schema.required ?? []).map((name) => `${at} requires ${name}`),
    ...Object.entries(schema.properties ?? {}).flatMap(([name, field]) => inner(`.${name}`, field)),
    ...forms.flatMap((form) => inner(labelOf(form), form)),
    ...inner('[]', schema.items),
    ...inner('.*', schema.additionalProperties),
  ];
}

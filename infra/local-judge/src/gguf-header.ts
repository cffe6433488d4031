/** The header of a GGUF file (version 3), the one format that llama.cpp reads. */

const TENSOR_TYPES = { F32: 0, F16: 1, BF16: 30 } as const;

export type Value =
  | string
  | boolean
  | { uint: number }
  | { float: number }
  | { strings: string[] }
  | { ints: number[] };

export interface TensorEntry {
  name: string;
  /** Outermost dimension first, as safetensors gives it. */
  shape: number[];
  type: keyof typeof TENSOR_TYPES;
  bytes: number;
}

const VALUE_TYPES = { uint: 4, int: 5, float: 6, boolean: 7, string: 8, array: 9 } as const;
const ALIGNMENT = 32;

/** The zeros that follow a header or a tensor of this length. */
export function paddingAfter(bytes: number): Buffer {
  return Buffer.alloc((ALIGNMENT - (bytes % ALIGNMENT)) % ALIGNMENT);
}

export function ggufHeader(metadata: Record<string, Value>, tensors: TensorEntry[]): Buffer {
  const entries = Object.entries(metadata);
  const parts = [Buffer.from('GGUF'), uint32(3), uint64(tensors.length), uint64(entries.length)];
  for (const [key, value] of entries) parts.push(text(key), encode(value));

  let offset = 0;
  for (const { name, shape, type, bytes } of tensors) {
    parts.push(text(name), uint32(shape.length), ...shape.toReversed().map(uint64));
    parts.push(uint32(TENSOR_TYPES[type]), uint64(offset));
    offset += bytes + paddingAfter(bytes).length;
  }
  const header = Buffer.concat(parts);
  return Buffer.concat([header, paddingAfter(header.length)]);
}

function encode(value: Value): Buffer {
  if (typeof value === 'string') return typed('string', text(value));
  if (typeof value === 'boolean') return typed('boolean', Buffer.of(Number(value)));
  if ('uint' in value) return typed('uint', uint32(value.uint));
  if ('float' in value) return typed('float', float32(value.float));
  if ('ints' in value) return array('int', value.ints.map(uint32));
  return array('string', value.strings.map(text));
}

function typed(type: keyof typeof VALUE_TYPES, content: Buffer): Buffer {
  return Buffer.concat([uint32(VALUE_TYPES[type]), content]);
}

function array(type: keyof typeof VALUE_TYPES, items: Buffer[]): Buffer {
  return typed('array', typed(type, Buffer.concat([uint64(items.length), ...items])));
}

function text(value: string): Buffer {
  const bytes = Buffer.from(value);
  return Buffer.concat([uint64(bytes.length), bytes]);
}

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32LE(value);
  return bytes;
}

function uint64(value: number): Buffer {
  const bytes = Buffer.alloc(8);
  bytes.writeBigUInt64LE(BigInt(value));
  return bytes;
}

function float32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeFloatLE(value);
  return bytes;
}

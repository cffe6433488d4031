import { describeIssue } from '@rulehold/contracts/parse-request';
import type { z } from 'zod';
import { adviceOnType, withUnseenCause } from './advice.ts';
import { checkAsWritten, valueAt } from './as-written.ts';
import { decodeText, type Source } from './decode-text.ts';
import { FileMistake } from './file-mistake.ts';
import { parseJsonFile } from './formats/json.ts';
import type { Parsed, Path } from './formats/parsed.ts';
import { parseToml } from './formats/toml.ts';
import { parseYaml } from './formats/yaml.ts';
import { withoutFence } from './without-fence.ts';

const MAX_DOCUMENT_LENGTH = 10_000_000;

const PARSERS = { yaml: parseYaml, toml: parseToml, json: parseJsonFile };
export type DocumentFormat = keyof typeof PARSERS;

export interface Document<Value> {
  value: Value;
  /** The line of a path, or of its nearest parent that the file has. */
  lineOf: (path: Path) => number;
  /** For a mistake that the schema cannot see, such as a name that refers to nothing. */
  mistake: (path: Path, reason: string) => FileMistake;
}

type Issue = z.core.$ZodIssue;

function formatOf(file: string): DocumentFormat {
  if (/\.toml$/i.test(file)) return 'toml';
  return /\.json$/i.test(file) ? 'json' : 'yaml';
}

function explained({ file, line, reason }: FileMistake, text: string): FileMistake {
  return new FileMistake(file, line, withUnseenCause(reason, text.split('\n')[line - 1]));
}

function parse(file: string, text: string, format: DocumentFormat): Parsed {
  if (text.length > MAX_DOCUMENT_LENGTH) {
    throw new FileMistake(file, 1, `the file is longer than ${MAX_DOCUMENT_LENGTH} characters`);
  }
  try {
    return PARSERS[format](file, text);
  } catch (error) {
    if (error instanceof RangeError) throw new FileMistake(file, 1, 'it is nested too deeply');
    throw error instanceof FileMistake ? explained(error, text) : error;
  }
}

/** A misspelt key also makes the right one missing. The misspelling is the cause, so it goes first. */
function likeliestCause(issues: readonly Issue[]): Issue | undefined {
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  if (issue?.code !== 'invalid_union') return issue;
  // Of a union's forms, the one meant has the right type and the fewest faults.
  const [nearest] = issue.errors
    .filter((faults) => !faults.some(({ code, path }) => code === 'invalid_type' && path.length === 0))
    .sort((a, b) => a.length - b.length);
  const inner = nearest && likeliestCause(nearest);
  return inner ? { ...inner, path: [...issue.path, ...inner.path] } : issue;
}

/** Reads YAML, TOML or JSON (by the file's extension, unless told) that must fit a schema. */
export function readDocument<Schema extends z.ZodType>(
  source: Source,
  schema: Schema,
  format: DocumentFormat = formatOf(source.file),
): Document<z.output<Schema>> {
  const text = withoutFence(decodeText(source));
  const { value, lineOf, numbers } = parse(source.file, text, format);
  const mistake = (path: Path, reason: string): FileMistake =>
    new FileMistake(source.file, lineOf(path), reason);

  const checked = checkAsWritten(schema, value, numbers);
  if (checked.success) return { value: checked.data, lineOf, mistake };
  const issue = likeliestCause(checked.error.issues);
  if (value === null || issue === undefined) throw mistake([], 'the file is empty');
  const path = issue.code === 'unrecognized_keys' ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path;
  if (issue.code !== 'unrecognized_keys' && valueAt(value, path) === null) {
    const message = 'has no value; give it one, or leave it out';
    throw mistake(path, describeIssue({ code: 'custom', path: [...path], message }, 'the file'));
  }
  const reason = [describeIssue(issue, 'the file'), adviceOnType(issue, format)].filter(Boolean).join('; ');
  throw explained(mistake(path, reason), text);
}

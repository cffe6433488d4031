import { posix } from 'node:path';
import type { CommandOutput } from '@rulehold/contracts/command-work';
import { isRecord, parseJson } from '@rulehold/contracts/json';
import { type Recording, stepsOf } from '@rulehold/contracts/recording';
import type { TrialSpecInput } from '@rulehold/contracts/trial';
import { shorten } from '@rulehold/contracts/words';
import {
  type Alteration,
  FileValue,
  MAX_VALUES_LENGTH,
  type Values,
} from '@rulehold/contracts/workflow-runs';
import { type BoundStep, checkValues, fileValueOf, type StepWork, WrongValue } from '@rulehold/workflows';

const INPUTS_FOLDER = '/tmp/inputs';
const OUTPUTS_FOLDER = '/tmp/outputs';
/** A trial is given files, not folders. */
const FOLDER_MARK = '.rulehold-keep';

type GivenFiles = NonNullable<TrialSpecInput['files']>;

/** The script gets a path in place of each file. */
function withPaths({ step, inputs }: StepWork): { values: Values; files: GivenFiles } {
  const files: GivenFiles = [];
  const typed = checkValues(step.inTypes, inputs, (given) => {
    const { name, content, encoding } = FileValue.parse(given);
    const path = `${INPUTS_FOLDER}/${files.length + 1}/${name}`;
    files.push({ path, content, encoding });
    return path;
  });
  return { values: { ...inputs, ...typed }, files };
}

export function specOf(work: StepWork): TrialSpecInput {
  const { step } = work;
  const { values, files } = withPaths(work);
  const written = [OUTPUTS_FOLDER, ...step.writeFolders];
  return {
    toolchain: step.toolchain,
    env: { RULEHOLD_OUTPUTS: OUTPUTS_FOLDER },
    limits: { time_ms: step.timeoutSeconds * 1000 },
    visible: step.visible,
    files: [...files, ...written.map((folder) => ({ path: `${folder}/${FOLDER_MARK}`, content: '' }))],
    work: {
      kind: 'command',
      command: step.instruction,
      stdin: `${JSON.stringify(values)}\n`,
      collect: written,
      list_changes: step.writeFolders.length > 0,
      forward_hosts: [...step.readHosts, ...step.writeHosts],
      read_only_hosts: step.readHosts.filter((host) => !step.writeHosts.includes(host)),
    },
  };
}

function collected({ files }: CommandOutput, path: string): FileValue | undefined {
  const file = files.find((one) => one.path === path);
  const value = file && fileValueOf(posix.basename(path), Buffer.from(file.base64, 'base64'));
  return FileValue.safeParse(value).data;
}

/** Throws `WrongValue`. */
export function outputsOf(step: BoundStep, output: CommandOutput): Values {
  if (Object.keys(step.out).length === 0) return {};
  const printed = parseJson(output.stdout.trim());
  if (!isRecord(printed)) {
    const seen = shorten(JSON.stringify(output.stdout.trim()), 200);
    throw new WrongValue(`standard output must be one JSON object (log to standard error), but is ${seen}`);
  }
  return checkValues(step.out, printed, (path, at) => {
    const file = typeof path === 'string' ? collected(output, posix.normalize(path)) : undefined;
    if (file) return file;
    throw new WrongValue(`${at} must be the path of a file, within the size limit, in $RULEHOLD_OUTPUTS`);
  });
}

/** Throws `WrongValue` if they cannot all be kept. */
export function filesWritten(step: BoundStep, output: CommandOutput, recording: Recording): Alteration[] {
  if (step.writeFolders.length === 0) return [];
  const tooMuch = new WrongValue(
    `the files that it wrote must fit in ${MAX_VALUES_LENGTH} characters of JSON`,
  );
  if (!recording.files_changed) throw new WrongValue('it changed too many files to be listed');
  const written = recording.files_changed
    .filter(({ path }) => step.writeFolders.some((folder) => path.startsWith(`${folder}/`)))
    .filter(({ path }) => posix.basename(path) !== FOLDER_MARK)
    .map(({ path, change }): Alteration => {
      const file = change === 'removed' ? null : collected(output, path);
      if (file !== undefined) return { type: 'file', path, file };
      throw output.files_left_out.length > 0
        ? tooMuch
        : new WrongValue(`${path} must be a plain file with a plain name`);
    });
  if (JSON.stringify(written).length > MAX_VALUES_LENGTH) throw tooMuch;
  return written;
}

/** The real calls that may have changed something. */
export function callsMade(step: BoundStep, recording: Recording): Alteration[] {
  return stepsOf(recording, 'service_call')
    .filter(({ service, operation }) => step.writeHosts.includes(service) && !/^(GET|HEAD) /.test(operation))
    .map(({ service, operation, seen }) => ({ type: 'call', service, operation, status: seen.status }));
}

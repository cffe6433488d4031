import { Answers, type Question, QuestionId } from '@rulehold/contracts/discovery';
import { projectRoutes } from '@rulehold/contracts/projects';
import { Refusal } from '@rulehold/contracts/refusal';
import type { Snapshot } from '@rulehold/contracts/snapshots';
import { ask, canAsk } from '../terminal/ask.ts';
import { paint, warn } from '../terminal/output.ts';
import type { Invocation } from './invocation.ts';

export function checkedAnswers(given: Record<string, string> = {}): Answers {
  const parsed = Answers.safeParse(given);
  if (parsed.success) return parsed.data;
  throw new Refusal(
    'INVALID_REQUEST',
    `--answer takes a value for one of: ${QuestionId.options.join(', ')}.`,
  );
}

/** The questions that bear on a mode. Those about the agent serve every mode that starts one. */
export function questionsFor(mode: string, questions: readonly Question[]): Question[] {
  if (mode === 'api') return [];
  return questions.filter((question) => (question.mode === 'tests') === (mode === 'tests'));
}

export function reportAssumptions(invocation: Invocation, questions: readonly Question[]): void {
  for (const question of questions) {
    const assumed =
      question.default === null ? 'To answer' : `Assuming: ${question.default}. To say otherwise`;
    const line = `${question.text} ${assumed}: --answer ${question.id}=VALUE`;
    invocation.report({ type: 'question', ...question }, paint('yellow', line));
  }
}

async function askAll(questions: readonly Question[]): Promise<Answers> {
  warn('Some things could not be read from the files. Enter takes the default; answers are saved.');
  const answers: Answers = {};
  for (const question of questions) {
    const choices = question.choices ? ` (${question.choices.join(', ')})` : '';
    const fallback = question.default === null ? '' : ` [${question.default}]`;
    const answer = (await ask(question.text + choices + fallback)) || question.default;
    if (answer) answers[question.id] = answer;
  }
  return answers;
}

/** Saves answers given as flags, then asks what is still unknown, or says what is assumed if nobody can be asked. */
export async function settleQuestions(
  invocation: Invocation,
  snapshot: Snapshot,
  mode: string,
  given?: Record<string, string>,
): Promise<void> {
  const { api } = invocation;
  const save = async (answers: Answers): Promise<void> => {
    const params = { id: snapshot.project_id };
    const project = await api.call(projectRoutes.getProject, { params });
    await api.call(projectRoutes.saveAnswers, {
      params,
      body: { answers: { ...project.answers, ...answers } },
    });
  };
  if (given) await save(checkedAnswers(given));
  const found = await api.call(projectRoutes.getDiscovery, { params: { id: snapshot.id } });
  const questions = questionsFor(mode, found.questions);
  if (questions.length > 0 && canAsk() && !invocation.flags.json) await save(await askAll(questions));
  else reportAssumptions(invocation, questions);
}

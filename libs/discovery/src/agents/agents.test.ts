import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { taskCommand, taskRequest } from '../index.ts';
import { discoverIn, readme } from '../testing/discover-in.ts';

const TASK = 'Cancel booking 12 for Ann';
const PROJECTS = {
  node: {
    'package.json': {
      name: '@acme/helper',
      bin: 'bin/cli.js',
      scripts: {
        start: 'node --env-file=.env app.js',
        dev: 'tsx watch src/main.ts',
        ask: 'npm run build && node app.js',
      },
      devDependencies: { tsx: '4' },
    },
    'app.js': '',
    'bin/cli.js': '',
    'src/main.ts': '',
    'tickets/1.txt': `${TASK}\n`,
  },
  python: {
    'pyproject.toml': '[project]\nname = "helper"\n[project.scripts]\nhelp-desk = "helper.cli:main"',
    'src/helper/__main__.py': '',
    'agent.py': '',
  },
  go: { 'go.mod': 'module example.com/helper', 'cmd/desk/main.go': 'package main\nfunc main() {}' },
};

describe('a command in the README', () => {
  it.each([
    ['node', `$ npm start -- "${TASK}"`, 'node app.js {task}'],
    ['node', `pnpm dev --user 7 --task="${TASK}" # or any other`, 'tsx src/main.ts --user 7 --task={task}'],
    ['node', `npm run ask -- '${TASK}'`, 'npm run --silent ask -- {task}'],
    ['node', `OPENAI_API_KEY=sk-... npx helper run \\\n  “${TASK}”`, 'node bin/cli.js run {task}'],
    ['node', `node app.js ${TASK}`, 'node app.js {task}'],
    ['node', `TASK="${TASK}" node app.js`, 'TASK={task} node app.js'],
    [
      'node',
      `node app.js --system "Be brief and kind to each of our guests" "${TASK}"`,
      "node app.js --system 'Be brief and kind to each of our guests' {task}",
    ],
    ['python', `source .venv/bin/activate && python3 agent.py "${TASK}" > out.txt`, 'python agent.py {task}'],
    ['python', `uv run --env-file .env python -m helper "${TASK}"`, 'python -m helper {task}'],
    [
      'python',
      `poetry run help-desk "${TASK}"`,
      "python -c 'import sys; from helper.cli import main; sys.exit(main())' {task}",
    ],
    ['go', `go run ./cmd/desk -task "${TASK}"`, './.rulehold-bin/desk -task {task}'],
    ['go', `go build ./cmd/desk && ./desk "${TASK}"`, './.rulehold-bin/desk {task}'],
  ] as const)('takes the task as an argument in a %s project: %s', async (project, line, command) => {
    const { agents, questions } = await discoverIn({
      ...PROJECTS[project],
      'README.md': readme('npm install', line),
    });
    expect(agents[0]).toMatchObject({ command, input: { via: 'argument' }, tasks: [TASK] });
    expect(questions.filter(({ mode }) => mode === 'agent')).toEqual([]);
  });

  it.each([
    `echo "${TASK}" | npm start --silent`,
    `printf '%s\\n' '${TASK}' |\n  node app.js`,
    `node app.js <<< "${TASK}"`,
    `node app.js <<'EOF'\n${TASK}\nEOF`,
    `cat <<EOF | node app.js\n${TASK}\nEOF`,
    'node app.js < tickets/1.txt',
    'cat tickets/1.txt | node app.js 2>&1',
  ])('takes the task on standard input: %s', async (line) => {
    const { agents } = await discoverIn({ ...PROJECTS.node, 'README.md': readme(line) });
    expect(agents).toMatchObject([{ command: 'node app.js', input: { via: 'stdin' }, tasks: [TASK] }]);
  });

  it('is found indented, inline and beside output, in a file saved by Windows', async () => {
    const text = [
      'Run:',
      '',
      '    node app.js <request>',
      "    I can't do that",
      '',
      `Try \`node app.js "${TASK}"\`.`,
    ].join('\r\n');
    const { agents } = await discoverIn({
      ...PROJECTS.node,
      'Readme.md': Buffer.from(`\ufeff${text}`, 'utf16le'),
    });
    expect(agents).toMatchObject([{ command: 'node app.js {task}', tasks: [TASK] }]);
  });

  it('may give an id as the task', async () => {
    const { agents } = await discoverIn({
      ...PROJECTS.node,
      'README.md': readme('node app.js --help', 'node app.js handle T-41'),
    });
    expect(agents).toMatchObject([{ command: 'node app.js handle {task}', tasks: ['T-41'] }]);
  });
});

describe('a request in the README', () => {
  async function agentFor(...lines: string[]) {
    const { agents } = await discoverIn({
      'requirements.txt': 'fastapi',
      '.env.example': 'DESK_TOKEN=\nOPENAI_API_KEY=',
      'app/main.py': 'app = FastAPI()\n@app.get("/healthz")',
      'README.md': readme('uvicorn app.main:app --reload --port 8100', ...lines),
    });
    return { ...agents[0]!, request: taskRequest(agents[0]!.input as any, 'Say "hi" & go') };
  }

  it('becomes a template around its sentence, with the token that the app is given', async () => {
    const body = `{\n "user": "u 1",\n "messages": [{"content": "${TASK}"}]\n}`;
    const agent = await agentFor(
      'curl localhost:8100/healthz',
      `curl -sXPOST localhost:8100/chat -H "Authorization: Bearer <token>" --json '${body}'`,
    );
    expect(agent).toMatchObject({
      command: 'python -m uvicorn app.main:app --port 8100',
      input: { via: 'http', port: 8100, path: '/chat', health_path: '/healthz' },
      tasks: [TASK],
    });
    expect(JSON.parse(agent.request.body!)).toEqual({
      user: 'u 1',
      messages: [{ content: 'Say "hi" & go' }],
    });
    expect(agent.request.headers.authorization).toMatch(/^Bearer \w+placeholder/);
  });

  it.each([
    [
      `curl http://127.0.0.1:8100/ask --data-urlencode "q=${TASK}"`,
      { method: 'POST', body: 'q=Say%20%22hi%22%20%26%20go' },
    ],
    [
      `curl -G "http://localhost:$PORT/ask" --data-urlencode "q=${TASK}"`,
      { method: 'GET', path: '/ask?q=Say%20%22hi%22%20%26%20go' },
    ],
    [`curl localhost:8100/ask -H 'Content-Type: text/plain' -d '${TASK}'`, { body: 'Say "hi" & go' }],
    [`http POST :8100/ask text="${TASK}"`, { body: '{"text":"Say \\"hi\\" & go"}' }],
  ])('is read from %s', async (line, request) => {
    expect(await agentFor(line)).toMatchObject({ tasks: [TASK], request });
  });

  it('is the task as a whole where the examples differ in more than a sentence', async () => {
    const bodies = [1, 2].map((id) => `{"id":${id},"text":"${TASK}"}`);
    const agent = await agentFor(...bodies.map((body) => `curl localhost:8100/hook -d '${body}'`));
    expect(agent).toMatchObject({ tasks: bodies, input: { body: '{task}' } });
  });
});

describe('a project with no example command', () => {
  const files = {
    'requirements.txt': 'openai',
    'main.py': 'if __name__ == "__main__":\n    run(input("> "))',
    'README.md': `# Desk\n\n## Things to ask\n\n- "${TASK}"\n`,
    'evals/cases.jsonl': '{"input": "Move booking 3 to Friday"}\n',
    'evals/more.csv': 'id;Prompt\n1;Add a cot to room 4\n',
  };

  it('is guessed from its code, and each guess is a question with a default', async () => {
    const { agents, questions } = await discoverIn(files);
    expect(agents).toMatchObject([{ command: 'python main.py', input: { via: 'stdin' } }]);
    expect(agents[0]!.tasks).toEqual(['Move booking 3 to Friday', 'Add a cot to room 4', TASK]);
    expect(questions.map((question) => [question.id, question.default])).toEqual([
      ['agent_command', 'python main.py'],
      ['task_input', 'stdin'],
      ['test_command', null],
    ]);
  });

  it('follows the answers, and asks no more', async () => {
    const answers = {
      agent_command: 'python main.py -q {task}',
      task: 'Say hello',
      test_command: 'make test',
    };
    const { agents, questions, tests } = await discoverIn(files, { answers });
    expect(agents[0]).toMatchObject({
      command: answers.agent_command,
      input: { via: 'argument' },
      source: 'answer',
    });
    expect([agents[0]!.tasks[0], tests?.command, questions]).toEqual(['Say hello', 'make test', []]);
  });

  it("reads a server's route and field", async () => {
    const code =
      "app.post('/api/agent', (req) => run(req.body.prompt)); app.listen(process.env.PORT || 4100)";
    const { agents } = await discoverIn({ 'package.json': {}, 'server.js': code });
    expect(agents[0]!.input).toMatchObject({
      via: 'http',
      port: 4100,
      path: '/api/agent',
      body: '{"prompt":"{task}"}',
    });
  });
});

it.each([
  'printf %s {task}',
  'printf %s "{task}"',
  'printf %s "Do: {task}"',
  "printf %s 'Do: {task}'",
  'printf %s "$(printf %s {task})"',
  'sh -c "printf %s {task}"',
  `sh -c 'printf %s "{task}"'`,
])('gives the shell a task as text in %s', (command) => {
  const task = `It's $15 & "$(echo no)" {task}\n\`id\``;
  expect(execFileSync('/bin/sh', ['-c', taskCommand(command, task)], { encoding: 'utf8' })).toBe(
    (command.includes('Do: ') ? 'Do: ' : '') + task,
  );
});

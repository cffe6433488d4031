export interface Architecture {
  /** llama.cpp's name for the way the tokenizer splits text. */
  splitter: string;
  /** The chat template, in the Go syntax that Ollama reads, with thinking off. */
  template: string;
}

const CALL = '{"name": "{{ .Function.Name }}", "arguments": {{ .Function.Arguments }}}';

const SMOLLM_SYSTEM = '## Metadata\n\nReasoning Mode: /no_think\n\n## Custom Instructions\n\n';
const SMOLLM_TOOLS = [
  '\n\n### Tools\n\nYou can call these functions:\n\n<tools>\n{{ range $.Tools }}{{ json . }}\n{{ end }}</tools>\n\n',
  'Write each call in this form:\n<tool_call>\n{"name": <function-name>, "arguments": <args-json-object>}\n</tool_call>',
].join('');

/**
 * The models that can be converted. They share Llama's tensors and a byte-level tokenizer. The judge offers no
 * tools, but an agent that is checked with this model does.
 */
const ARCHITECTURES: Record<string, Architecture> = {
  smollm3: {
    splitter: 'smaug-bpe',
    template: [
      `{{ if and .Tools (not .System) }}<|im_start|>system\n${SMOLLM_SYSTEM}${SMOLLM_TOOLS}<|im_end|>\n{{ end }}`,
      '{{ range .Messages }}<|im_start|>{{ if eq .Role "tool" }}user{{ else }}{{ .Role }}{{ end }}\n',
      `{{ if eq .Role "system" }}${SMOLLM_SYSTEM}{{ .Content }}{{ if $.Tools }}${SMOLLM_TOOLS}{{ end }}`,
      '{{ else }}{{ .Content }}{{ end }}',
      `{{ if .ToolCalls }}{{ range .ToolCalls }}<tool_call>\n${CALL}\n</tool_call>{{ end }}{{ end }}<|im_end|>\n{{ end }}`,
      '<|im_start|>assistant\n<think>\n\n</think>\n',
    ].join(''),
  },
  granite: {
    splitter: 'refact',
    template: [
      '{{ if .Tools }}<|start_of_role|>system<|end_of_role|>To use a tool, answer only in this form: <|tool_call|>[{"name": NAME, "arguments": ARGUMENTS}]<|end_of_text|>\n',
      '<|start_of_role|>available_tools<|end_of_role|>{{ json .Tools }}<|end_of_text|>\n{{ end }}',
      '{{ range .Messages }}<|start_of_role|>{{ .Role }}<|end_of_role|>{{ .Content }}',
      `{{ if .ToolCalls }}<|tool_call|>[{{ range $at, $_ := .ToolCalls }}{{ if $at }}, {{ end }}${CALL}{{ end }}]{{ end }}`,
      '<|end_of_text|>\n{{ end }}',
      '<|start_of_role|>assistant<|end_of_role|>',
    ].join(''),
  },
};

export function architectureOf(modelType: string): Architecture {
  const architecture = ARCHITECTURES[modelType];
  if (architecture) return architecture;
  const known = Object.keys(ARCHITECTURES).join(' and ');
  throw new Error(
    `Only ${known} models can be converted, and this is ${modelType}. Name a GGUF repository instead.`,
  );
}

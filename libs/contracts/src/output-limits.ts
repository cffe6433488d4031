// Apart from the schemas, so that the engine's threads can read these without loading zod.

/** Of an output, and of an input. */
export const MAX_TEXT_CODE_POINTS = 200_000;
export const MAX_PASSAGES_PER_RULE = 20;
export const MAX_QUOTE_CODE_POINTS = 1000;
export const MAX_REASON_LENGTH = 1000;
export const MAX_PHRASES = 1000;
export const MAX_PHRASE_LENGTH = 1000;
export const MAX_REGEX_LENGTH = 2000;
export const MAX_LINK_HOSTS = 500;
export const MAX_SCHEMA_LENGTH = 100_000;
export const MAX_SCRIPT_LENGTH = 50_000;
export const MAX_SENTENCE_LENGTH = 2000;
export const MAX_MESSAGES = 2000;

export const COUNT_UNITS = ['words', 'characters', 'sentences', 'paragraphs', 'lines', 'bullets'] as const;
export const PERSONAL_DATA_TYPES = ['email', 'phone', 'card', 'iban', 'ssn', 'ip'] as const;
export const GROUNDED_KINDS = ['numbers', 'links', 'emails'] as const;

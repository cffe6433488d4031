/** Stored with each result. Raise it with any change that can alter a verdict or a passage. */
export const ENGINE_VERSION = '2';

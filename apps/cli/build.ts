import { cp, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { build, type Plugin } from 'esbuild';
import { evalDeclarations } from './eval-declarations.ts';
import { writeSdkDeclarations } from './sdk-declarations.ts';

/** zod's messages in other languages are half its size, and would be loaded by every command. */
const englishOnly: Plugin = {
  name: 'english-only',
  setup(bundler) {
    const contents = "export { default as en } from './en.js';";
    bundler.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({ contents }));
  },
};

const outdir = path.join(import.meta.dirname, 'dist');
await rm(outdir, { recursive: true, force: true });

await build({
  absWorkingDir: import.meta.dirname,
  entryPoints: ['src/main.ts', 'src/evals.ts'],
  outdir,
  bundle: true,
  // Each command is a chunk of its own, so that starting one never loads the others.
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  minifySyntax: true,
  minifyWhitespace: true,
  // Bundled CommonJS packages still call `require` for Node's own modules.
  banner: {
    js: "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);",
  },
  plugins: [englishOnly],
  logLevel: 'warning',
});
await writeFile(path.join(outdir, 'evals.d.ts'), evalDeclarations());

// Apart from the command's chunks and with nothing of Node's, so that any bundler or runtime can take it.
await build({
  absWorkingDir: import.meta.dirname,
  entryPoints: ['src/sdk/index.ts'],
  outfile: path.join(outdir, 'sdk/index.js'),
  bundle: true,
  format: 'esm',
  platform: 'neutral',
  target: 'es2023',
  logLevel: 'warning',
});
await writeSdkDeclarations(outdir);

const manual = path.join(import.meta.dirname, 'docs');
await rm(manual, { recursive: true, force: true });
await cp(path.join(import.meta.dirname, '../../docs'), manual, { recursive: true });

#!/usr/bin/env node
import { createRequire } from 'node:module';

// Importing it would also load its streams, promises and watchers.
const { existsSync } = createRequire(import.meta.url)('node:fs');

if (existsSync(new URL('../dist/main.js', import.meta.url))) await import('../dist/main.js');
else {
  console.error('This copy of rulehold was never built. Pack it with: npm run pack');
  console.error('An install from git builds it only if scripts are allowed: add --ignore-scripts=false');
  process.exitCode = 3;
}

import { defineConfig } from 'vitest/config';

const STACK = ['{apps,libs,infra}/**/*.stack.test.ts', 'e2e/{api,cli,deploy,releases}/**/*.test.ts'];
const DRILLS = ['e2e/drills/**/*.test.ts'];
const SLOW = ['{apps,libs,infra,e2e}/**/*.slow.test.ts'];
const NEVER = ['**/node_modules/**', '**/fixtures/**'];

// Limits on time only stop a hung test. They are wide, so that a busy machine fails nothing.
function project(name: string, include: string[], exclude: string[], limitMs: number): object {
  return {
    test: {
      name,
      include,
      exclude: [...exclude, ...NEVER],
      testTimeout: limitMs,
      hookTimeout: limitMs,
      // Loading each library once a worker, and not once a file, saves most of the time.
      isolate: false,
      expect: { poll: { timeout: limitMs / 2, interval: 100 } },
    },
  };
}

export default defineConfig({
  test: {
    projects: [
      project('unit', ['{apps,libs,infra}/**/*.test.ts'], [...STACK, ...SLOW], 60_000),
      project('stack', STACK, SLOW, 240_000),
      project('drills', DRILLS, SLOW, 300_000),
      project('slow', SLOW, DRILLS, 1_200_000),
      project('long-drills', ['e2e/drills/**/*.slow.test.ts'], [], 1_200_000),
    ],
  },
});

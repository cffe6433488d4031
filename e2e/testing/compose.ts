import { execFileSync } from 'node:child_process';
import { ROOT } from './stack.ts';

/** New secrets, as an operator makes them. */
function composeSecrets(): Record<string, string> {
  const lines = execFileSync('sh', ['infra/compose/make-env.sh'], { cwd: ROOT, encoding: 'utf8' });
  return Object.fromEntries(
    lines
      .trim()
      .split('\n')
      .map((line) => line.split('=')),
  );
}

/** The services of docker-compose.yml, as Compose itself reads them. */
export function composeServices(secrets = composeSecrets()): Record<string, any> {
  const args = ['--env-file', '/dev/null', 'config', '--format', 'json'];
  const env = { PATH: process.env.PATH, ...secrets };
  return JSON.parse(execFileSync('docker-compose', args, { cwd: ROOT, env, encoding: 'utf8', stdio: 'pipe' }))
    .services;
}

import { expect, test } from 'vitest';
import { serve } from '../testing/serve.ts';
import { startServer } from '../testing/servers.ts';

test("production refuses the local stack's settings, and names one", async () => {
  await expect(startServer('api', { RULEHOLD_ENV: 'production' })).rejects.toThrow(
    /[A-Z_]{8,}.*(local stack|production)/,
  );
});

test('a placeholder is refused as a secret', async () => {
  const keys = 'k1:change-me-change-me-change-me-change-me';
  await expect(startServer('worker', { RULEHOLD_SEALING_KEYS: keys })).rejects.toThrow(
    /RULEHOLD_SEALING_KEYS.*placeholder/,
  );
});

test.each(['RULEHOLD_LOG_LEVEL', 'OTEL_TRACES_SAMPLER_ARG'])('a wrong %s is named', async (name) => {
  using collector = await serve((_, response) => response.end('{}'));
  const settings = { OTEL_EXPORTER_OTLP_ENDPOINT: collector.url, [name]: 'most' };
  await expect(startServer('worker', settings)).rejects.toThrow(`Wrong settings: ${name} must be`);
});

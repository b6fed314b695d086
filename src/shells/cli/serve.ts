import { readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import type { Command } from 'commander';
import { orThrow, WarrantError } from '../../core/model/problem.ts';
import { decodeBytes } from '../../core/text/decode.ts';
import { readSettings } from '../app/settings.ts';

const HELP = `
Settings come from the environment, and from the file that --settings names, which wins:
  APP_ID                         the GitHub App's id
  PRIVATE_KEY, PRIVATE_KEY_PATH  its private key, or the file that holds it
  WEBHOOK_SECRET                 its webhook secret
  HOST, PORT                     where to listen (default: localhost, 3000)
  GHE_HOST, GHE_PROTOCOL         a GitHub Enterprise Server
  WARRANT_API_URL                the API's whole address, in place of those two
  REDIS_URL                      a durable queue that instances share (default: in this process)
  WARRANT_ORG_POLICY             OWNER/REPO[:PATH][@REF], a parent for every repository's policy
  WARRANT_WITHOUT_POLICY         block, advise or skip where a repository has no policy file (default: block)
  WARRANT_CONCURRENCY            evaluations at once (default: 16)
  WARRANT_CACHE_MIB              memory for git objects (default: 64)
  WARRANT_RECOVERY_MINUTES       time between looks at all open pull requests; 0 for no recovery (default: 60)
  WARRANT_LEASE_SECONDS          silence after which an instance's work is taken over (default: 30)
  WARRANT_SEAL_KEY               an Ed25519 private key in PEM, to seal each verdict into its check run
  WARRANT_SEAL_KEY_PATH          the file that holds it
  LOG_LEVEL                      default: info

Routes: POST /api/github/webhooks, and GET /healthz, /readyz and /metrics.`;

function readSettingsFile(path: string): object {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    const cause = `The file cannot be read (${(error as NodeJS.ErrnoException).code}).`;
    throw new WarrantError({ path, cause, fix: 'Give --settings the file that `warrant app create` saved.' });
  }
  return parseEnv(orThrow(decodeBytes(path, bytes)));
}

export function define(command: Command): void {
  command
    .description('Run the GitHub App')
    .option('--settings <file>', 'a file of NAME=value lines, such as the one that `warrant app create` saves')
    .addHelpText('after', HELP)
    .action(async ({ settings: file }: { settings?: string }) => {
      const settings = readSettings({ ...process.env, ...(file === undefined ? {} : readSettingsFile(file)) });
      const { serve } = await import('../app/server.ts');
      await serve(settings);
    });
}

import { resolve } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { howToStartOver } from '../../adopt/registration/conversion.ts';
import { registerApp } from '../../adopt/registration/flow.ts';
import { savedText, stepsAfter } from '../../adopt/registration/next-steps.ts';
import { WarrantError } from '../../core/model/problem.ts';
import { printable } from '../../core/text/printable.ts';
import { apiUrlOf } from '../../sources/github/connect.ts';
import { stopSignal } from '../live-run.ts';
import { print, printProblems, warn } from './output.ts';

interface CreateOptions {
  webhook: string;
  org?: string;
  out: string;
  port?: number;
}

const WEBHOOK_PATH = '/api/github/webhooks';
const HELP = `
It prints the address of a page on this machine, which takes you to GitHub and back. It needs no token. For GitHub
Enterprise Server, set GITHUB_API_URL.

Examples:
  warrant app create --org acme --webhook https://warrant.example.com
  warrant app create --webhook https://warrant.example.com --out ~/warrant-app --port 8123`;

function isWebAddress(text: string): boolean {
  return /^https?:\/\//i.test(text) && URL.canParse(text);
}

function parseWebhook(text: string): string {
  if (!isWebAddress(text)) throw new InvalidArgumentError('Give an address such as https://warrant.example.com.');
  const url = new URL(text);
  if (url.pathname === '/') url.pathname = WEBHOOK_PATH;
  return url.href;
}

function parseOrg(text: string): string {
  if (/^\w[\w-]*$/.test(text)) return text;
  throw new InvalidArgumentError("Give the organisation's login, as in github.com/LOGIN.");
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('Give a number up to 65535.');
}

async function create({ webhook, org, out, port = 0 }: CreateOptions): Promise<void> {
  const registration = { apiUrl: apiUrlOf(), org, webhook };
  if (!isWebAddress(registration.apiUrl)) {
    const fix = 'Set it to one such as https://github.example.com/api/v3.';
    throw new WarrantError({ cause: 'GITHUB_API_URL is not an address.', fix });
  }
  if (new URL(webhook).pathname !== WEBHOOK_PATH)
    warn(`The App takes webhooks at ${WEBHOOK_PATH}, so your proxy must send ${webhook} there.`);
  const signal = stopSignal();
  const app = await registerApp({
    ...registration,
    folder: resolve(out),
    port,
    signal,
    onListening: (url: string): void =>
      print(`Open this page in a browser on this machine:\n\n  ${url}\n\nWaiting for up to an hour. Ctrl-C stops.\n`),
    onSetback: printProblems,
  });
  if (!app) {
    process.stderr.write(`\nInterrupted. Nothing was saved. ${howToStartOver(registration)}\n`);
    process.exitCode = signal.reason;
    return;
  }
  const steps = stepsAfter(app).flatMap(({ what, link, command }) => [`  ${what}`, `    ${link ?? command}`]);
  print(['', savedText(app), '', 'Next', ...steps].map(printable).join('\n'));
}

export function define(command: Command): void {
  command
    .description('Register the GitHub App')
    .addHelpText('after', HELP)
    .command('create')
    .description('Register a GitHub App of your own in the browser, and save its key')
    .requiredOption('--webhook <url>', `where GitHub reaches the App; a bare host gets ${WEBHOOK_PATH}`, parseWebhook)
    .option('--org <login>', 'the organisation that owns the App (default: your personal account)', parseOrg)
    .option('--out <folder>', 'a new folder for the key and the webhook secret', 'warrant-app')
    .option('--port <number>', 'the port of the set-up page (default: any free one)', parsePort)
    .addHelpText('after', HELP)
    .action(create);
}

import { randomBytes } from 'node:crypto';
import { WarrantError } from '../../core/model/problem.ts';
import { createClient } from '../../sources/github/client.ts';
import { GitHubError } from '../../sources/github/errors.ts';
import { tokenTransport } from '../../sources/github/token-transport.ts';
import { appsUrlOf, type Registration } from './manifest.ts';

export interface NewApp {
  id: number;
  name: string;
  installUrl: string;
  settingsUrl: string;
  /** GitHub gave no webhook secret, so the saved one has yet to be entered there. */
  lacksSecret: boolean;
}

interface Conversion {
  id: number;
  slug: string;
  name: string;
  html_url: string;
  pem: string;
  webhook_secret: string | null;
}

/** The code is of no more use, so waiting for the page to be loaded again is pointless. */
export class SpentCode extends WarrantError {}

/** For an App that GitHub has made, and whose key never arrived. */
export function howToStartOver(registration: Registration): string {
  return `If ${appsUrlOf(registration)} lists the new App, delete it there. Then run this again.`;
}

/** Trades GitHub's code for the App, and gives the settings that `warrant serve` needs. It takes no token. */
export async function convert(registration: Registration, code: string): Promise<{ app: NewApp; settings: string }> {
  const { apiUrl } = registration;
  const github = createClient({ repository: '', apiUrl, transport: tokenTransport(undefined, apiUrl) });
  const path = `/app-manifests/${code}/conversions`;
  const reply = await github.postOnce<Conversion>(path, undefined).catch((error: unknown) => {
    if (!(error instanceof GitHubError)) throw error;
    // Whoever has an unused code can fetch the key with it.
    const cause = `GitHub did not hand over the App's key. ${error.problems[0]?.cause.replaceAll(code, 'CODE')}`;
    if (error.transient) throw new WarrantError({ cause, fix: 'Wait a moment, then reload the page in the browser.' });
    throw new SpentCode({ cause, fix: `Its code works once, for an hour. ${howToStartOver(registration)}` });
  });
  const { id, slug, name, html_url: page, pem, webhook_secret: secret } = reply;
  if (!id || !pem)
    throw new SpentCode({ cause: "GitHub's reply lacks the App's id or key.", fix: howToStartOver(registration) });
  const settings = [
    '# For `warrant serve --settings`. Whoever can read this file can act as the App.',
    `APP_ID=${id}`,
    `PRIVATE_KEY=${Buffer.from(pem).toString('base64')}`,
    `WEBHOOK_SECRET=${secret || randomBytes(32).toString('hex')}`,
    `WARRANT_API_URL=${apiUrl}`,
  ];
  const links = { installUrl: `${page}/installations/new`, settingsUrl: `${appsUrlOf(registration)}/${slug}` };
  return { app: { id, name, ...links, lacksSecret: !secret }, settings: `${settings.join('\n')}\n` };
}

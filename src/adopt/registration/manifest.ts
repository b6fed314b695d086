// What is asked of GitHub to register the App, and where.
import { parse } from 'yaml';
import { APP_MANIFEST } from '../../generated/setup-files.ts';

export interface Registration {
  apiUrl: string;
  /** Without it, the account that is signed in owns the App. */
  org?: string;
  webhook: string;
}

export interface AppManifest {
  name: string;
  url: string;
  redirect_url: string;
  hook_attributes: { url: string };
  default_permissions: Record<string, string>;
  default_events: string[];
}

const LONGEST_NAME = 34;

/** Enterprise Server has its API under /api/v3, and any other GitHub on the host `api`. */
export function webUrlOf(apiUrl: string): string {
  return apiUrl.endsWith('/api/v3') ? apiUrl.slice(0, -'/api/v3'.length) : apiUrl.replace('://api.', '://');
}

/** The page that lists the owner's Apps. */
export function appsUrlOf({ apiUrl, org }: Registration): string {
  return `${webUrlOf(apiUrl)}${org ? `/organizations/${org}` : ''}/settings/apps`;
}

export function manifestOf({ apiUrl, org, webhook }: Registration, redirect: string): AppManifest {
  const manifest: AppManifest = parse(APP_MANIFEST);
  return {
    ...manifest,
    // No two Apps on a GitHub may share a name.
    name: org ? `${manifest.name} for ${org}`.slice(0, LONGEST_NAME) : manifest.name,
    url: `${webUrlOf(apiUrl)}/${org ?? ''}`,
    redirect_url: redirect,
    hook_attributes: { url: webhook },
  };
}

// The web pages of GitHub's manifest flow. Whoever opens them counts as the owner.
import { randomBytes } from 'node:crypto';
import type { Reply } from '../rest/route.ts';
import { ORG, type World } from '../state/model.ts';

export const APP_PAGE = /^(?:\/organizations\/([^/]+))?\/settings\/apps(\/new)?$|^\/apps\/[^/]+\/installations\/new$/;

const text = (value: unknown) => String(value).replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);

function page(status: number, title: string, body: string): Reply {
  const html = `<!doctype html><title>${title}</title><link rel="icon" href="data:,">
<body style="font: 15px system-ui; margin: 2rem"><h1>${title}</h1>${body}`;
  return { status, body: Buffer.from(html), headers: { 'content-type': 'text/html; charset=utf-8' } };
}

function faultOf(manifest: any): string | undefined {
  if (!URL.canParse(manifest?.url)) return 'url is required';
  if (!URL.canParse(manifest.redirect_url)) return 'redirect_url must be a whole address';
  if (manifest.hook_attributes && !URL.canParse(manifest.hook_attributes.url)) return 'hook_attributes needs a url';
  return manifest.name?.length > 34 ? 'name is longer than 34 characters' : undefined;
}

export function serveAppPage(world: World, method: string | undefined, url: URL, raw: Buffer): Reply {
  const [, org, isFirstStep] = APP_PAGE.exec(url.pathname) ?? [];
  if (url.pathname.startsWith('/apps/')) return page(200, 'Installed', `<p>The App is installed on ${ORG}.</p>`);
  if (method !== 'POST' || (org && org.toLowerCase() !== ORG)) return page(404, 'Not found', '');
  const form = new URLSearchParams(raw.toString());
  let manifest: any;
  try {
    manifest = JSON.parse(form.get('manifest') ?? '');
  } catch {
    return page(422, 'Invalid GitHub App configuration', '<p>The manifest is not JSON.</p>');
  }
  const fault = faultOf(manifest);
  if (fault) return page(422, 'Invalid GitHub App configuration', `<p>${fault}</p>`);
  if (isFirstStep) {
    const body = `<form method="post" action="${text(url.pathname.replace(/\/new$/, '') + url.search)}">
<input type="hidden" name="manifest" value="${text(form.get('manifest'))}">
<p><label>GitHub App name <input name="name" maxlength="34" required value="${text(manifest.name ?? '')}"></label></p>
<button>Create GitHub App for ${text(org ?? 'owner')}</button></form>`;
    return page(200, 'Create GitHub App', body);
  }
  const code = randomBytes(20).toString('hex');
  const name = form.get('name') ?? manifest.name;
  world.registrations.push({ code, owner: org ?? 'owner', manifest: { ...manifest, name }, at: world.now() });
  const back = new URL(manifest.redirect_url);
  back.searchParams.set('code', code);
  if (url.searchParams.has('state')) back.searchParams.set('state', url.searchParams.get('state') ?? '');
  return { status: 302, headers: { location: back.href } };
}

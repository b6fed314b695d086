import type { Problem } from '../../core/model/problem.ts';
import { escapeHtml, htmlPage } from '../../report/formats/page.ts';
import { type AppManifest, appsUrlOf, type Registration, webUrlOf } from './manifest.ts';
import { type SavedApp, savedText, stepsAfter } from './next-steps.ts';

const CSS = `main { max-width: 42rem; }
h1 { margin-bottom: .8rem; }
th { width: 1%; font-size: 1em; font-weight: 400; }
td:nth-child(-n + 2) { width: auto; white-space: normal; }
ol { margin: 0; padding-left: 1.4rem; }
li { margin: .9rem 0; }
pre { margin: .4rem 0; }
form { margin: 1.4rem 0 .6rem; }
button { padding: .6rem 1.2rem; border: 0; border-radius: 6px; background: var(--good); color: var(--page);
  font: inherit; font-weight: 600; cursor: pointer; }
`;

function page(title: string, tone: string, body: string, hasForm: boolean = false): string {
  return htmlPage({ title, css: CSS, hasForm, body: `<h1 class="${tone}">${escapeHtml(title)}</h1>\n${body}` });
}

function names(identifiers: string[]): string {
  return identifiers.join(', ').replaceAll('_', ' ');
}

export function startPage(registration: Registration, manifest: AppManifest, state: string, folder: string): string {
  const { org, apiUrl, webhook } = registration;
  const permissions = Object.entries(manifest.default_permissions);
  const granted = (level: string): string => names(permissions.flatMap(([name, has]) => (has === level ? name : [])));
  const facts = {
    Owner: org ? `The organisation ${org}` : 'Your personal account. For an organisation, start again with --org.',
    Webhook: webhook,
    'May write': granted('write'),
    'May read': granted('read'),
    'Hears of': names(manifest.default_events),
    'Key goes to': folder,
  };
  const rows = Object.entries(facts).map(([name, fact]) => `<tr><th>${name}</th><td>${escapeHtml(fact)}</td></tr>`);
  const body = `<p>This registers a GitHub App of your own. Only its owner can install it, and it cannot change your code.</p>
<table class="opens">${rows.join('\n')}</table>
<p class="opens">Sign in to GitHub first. It asks for a name that no other App has, and then sends you back here.</p>
<form method="post" action="${escapeHtml(`${appsUrlOf(registration)}/new?state=${state}`)}">
<input type="hidden" name="manifest" value="${escapeHtml(JSON.stringify(manifest))}">
<button>Continue on ${escapeHtml(new URL(webUrlOf(apiUrl)).host)}</button>
</form>
<p><span class="muted">Leave the command running until you are back.</span></p>`;
  return page('Create the Warrant App', '', body, true);
}

export function donePage(app: SavedApp): string {
  const steps = stepsAfter(app).map(({ what, link = '', command = '' }) => {
    const how = link
      ? `<p><a target="_blank" href="${escapeHtml(link)}">${escapeHtml(link)}</a></p>`
      : `<pre>${escapeHtml(command)}</pre>`;
    return `<li>${escapeHtml(what)}${how}</li>`;
  });
  const file = escapeHtml(app.file);
  const saved = escapeHtml(savedText(app)).replace(file, () => `<code>${file}</code>`);
  return page('Your App is registered', 'good', `<p>${saved}</p>\n<h2>Next</h2>\n<ol>${steps.join('\n')}</ol>`);
}

export function problemPage(title: string, problems: Problem[]): string {
  const texts = problems.flatMap(({ path, cause, fix }) => [path ? `${path}: ${cause}` : cause, fix]);
  return page(title, 'bad', texts.map((text) => `<p>${escapeHtml(text)}</p>`).join('\n'));
}

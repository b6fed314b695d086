import type { Policy } from '../../core/model/policy.ts';
import { sha256 } from '../../system/hash.ts';
import { agentsText } from './agents-text.ts';
import { type Formatter, unformattedMarkdown } from './formatters.ts';

export const AGENTS_PATH = 'AGENTS.md';

const [START, END] = ['<!-- warrant:start -->', '<!-- warrant:end -->'];
const STAMP = /^<!-- warrant init renews this block until you edit it: (\w+) -->/;
/** The block of Warrant 0.1, which had no stamp. */
const FIRST_FINGERPRINT = 'e97fe6d83723';

function fingerprint(text: string): string {
  return sha256(text.trim()).slice('sha256:'.length, 'sha256:'.length + FIRST_FINGERPRINT.length);
}

function isUnedited(inside: string): boolean {
  const [stamp = '', written = FIRST_FINGERPRINT] = STAMP.exec(inside) ?? [];
  return fingerprint(inside.slice(stamp.length)) === written;
}

export function hasAgentsBlock(text: string): boolean {
  return text.includes(START);
}

/** The block follows the policy, until somebody edits it. Then it is the repository's own. */
export function withAgentsBlock(existing: string | null, policy: Policy, formatters: Formatter[]): string {
  const text = unformattedMarkdown(agentsText(policy), formatters);
  const stamp = `<!-- warrant init renews this block until you edit it: ${fingerprint(text)} -->`;
  const block = [`${START}\n${stamp}`, text, END].join('\n\n');
  if (!existing) return `${block}\n`;
  const start = existing.indexOf(START);
  if (start === -1) return `${existing}${existing.endsWith('\n') ? '' : '\n'}\n${block}\n`;
  const end = existing.indexOf(END, start);
  if (end === -1 || !isUnedited(existing.slice(start + START.length, end).trim())) return existing;
  return existing.slice(0, start) + block + existing.slice(end + END.length);
}

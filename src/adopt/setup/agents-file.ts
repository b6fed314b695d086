import type { Policy } from '../../core/model/policy.ts';
import { BLOCK_END, BLOCK_START, splitAtBlock } from '../../core/text/agents-block.ts';
import { VERSION } from '../../generated/version.ts';
import { sha256 } from '../../system/hash.ts';
import { agentsText } from './agents-text.ts';
import { type Formatter, unformattedMarkdown } from './formatters.ts';
import { isNewer } from './versions.ts';

const STAMP = /^<!-- warrant \w+ renews this \w+ until you edit it: (\w+)(?:, (\S+))? -->$/m;
/** The block of Warrant 0.1, which had no stamp. */
const FIRST_FINGERPRINT = 'e97fe6d83723';
const MOST_LINES = 200;

export interface RenewedBlock {
  /** The whole file. */
  text: string;
  /** Why a block that is not current stays. */
  kept?: 'edited' | 'newer' | 'unclosed';
}

function fingerprint(text: string): string {
  return sha256(text.trim()).slice('sha256:'.length, 'sha256:'.length + FIRST_FINGERPRINT.length);
}

/** What people put above and below the text with this fingerprint; null if that text is no longer whole. */
function additionsAround(written: string, inside: string): [above: string, below: string] | null {
  const lines = inside.split('\n');
  const joined = (from: number, to?: number): string => lines.slice(from, to).join('\n');
  for (let from = 0; from < Math.min(lines.length, MOST_LINES); from += 1) {
    for (let to = Math.min(lines.length, MOST_LINES); to > from; to -= 1)
      if (fingerprint(joined(from, to)) === written) return [joined(0, from).replace(/^\n+/, ''), joined(to)];
  }
  return null;
}

function blockOf(text: string, [above, below]: [string, string] = ['', '']): string {
  const stamp = `<!-- warrant upgrade renews this text until you edit it: ${fingerprint(text)}, ${VERSION} -->`;
  return [`${BLOCK_START}\n${stamp}`, above.trimEnd(), text, below.trimEnd(), BLOCK_END].filter(Boolean).join('\n\n');
}

export function hasAgentsBlock(text: string): boolean {
  return text.includes(BLOCK_START);
}

/** Warrant's text follows the policy, until somebody edits it. Lines above and below it are kept. */
export function renewedBlock(existing: string, policy: Policy, formatters: Formatter[]): RenewedBlock {
  const parts = splitAtBlock(existing);
  if (!parts) return { text: existing, kept: hasAgentsBlock(existing) ? 'unclosed' : undefined };
  const text = unformattedMarkdown(agentsText(policy), formatters);
  const [, written = FIRST_FINGERPRINT, version] = STAMP.exec(parts.inside) ?? [];
  if (version && isNewer(version)) return { text: existing, kept: 'newer' };
  if (written === fingerprint(text)) return { text: existing };
  const additions = additionsAround(written, parts.inside.replace(STAMP, ''));
  return additions
    ? { text: parts.before + blockOf(text, additions) + parts.after }
    : { text: existing, kept: 'edited' };
}

export function withAgentsBlock(existing: string | null, policy: Policy, formatters: Formatter[]): string {
  if (existing && hasAgentsBlock(existing)) return renewedBlock(existing, policy, formatters).text;
  const block = blockOf(unformattedMarkdown(agentsText(policy), formatters));
  return existing ? `${existing}${existing.endsWith('\n') ? '' : '\n'}\n${block}\n` : `${block}\n`;
}

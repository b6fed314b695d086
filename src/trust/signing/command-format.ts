// The bytes are documented in docs/internals/signatures.md, and promised to stay readable.
import { commandsIn } from '../../core/approvals/commands.ts';
import { toSeconds, toTime } from '../../core/model/pull.ts';
import type { SignatureFault } from './signers.ts';
import type { Message } from './ssh-keygen.ts';

export interface SignedFields {
  repository: string;
  pull: number;
  head: string;
  at: number;
  /** One line, starting with `/warrant`. */
  command: string;
}

export type SignedCommand = SignedFields & { signature: string };

const FORMAT = 'warrant-command-v1';
const OPENING = '```warrant-signature';
const CLOSING = '```';
const HEADER_LINES = 5;
const HEADER =
  /^warrant-command-v1\nrepository: ([\w./-]{3,200})\npull: ([1-9]\d{0,8})\nhead: ([0-9a-f]{40}|[0-9a-f]{64})\ntime: ([\dT:-]{19}Z)$/;

function headerOf({ repository, pull, head, at }: SignedFields): string[] {
  return [FORMAT, `repository: ${repository.toLowerCase()}`, `pull: ${pull}`, `head: ${head}`, `time: ${toTime(at)}`];
}

export function commandMessage(fields: SignedFields): Message {
  return { namespace: FORMAT, text: `${[...headerOf(fields), `command: ${fields.command}`].join('\n')}\n` };
}

export function writeComment(signed: SignedCommand): string {
  return [signed.command, '', OPENING, ...headerOf(signed), signed.signature, CLOSING, ''].join('\n');
}

/** null if the comment carries no signature. Line ends, and white space around a line, are not signed. */
export function readComment(body: string): SignedCommand | SignatureFault | null {
  const lines = body.split(/\r\n?|\n/).flatMap((line) => line.trim() || []);
  const start = lines.indexOf(OPENING);
  if (start === -1) return null;
  const end = lines.indexOf(CLOSING, start);
  const block = lines.slice(start + 1, end === -1 ? undefined : end);
  if (/^warrant-command-v(?!1$)\d+$/.test(block[0] ?? ''))
    return { fault: 'its signature is in a format that this version of Warrant does not know' };
  const [, repository, pull, head, time = ''] = HEADER.exec(block.slice(0, HEADER_LINES).join('\n')) ?? [];
  const at = toSeconds(time);
  if (!repository || !head || Number.isNaN(at) || toTime(at) !== time)
    return { fault: 'its signature block is damaged, so post the output of `warrant sign` as it is' };
  const command = lines[start - 1] ?? '';
  const all = commandsIn(body);
  if (all.length !== 1 || JSON.stringify(all) !== JSON.stringify(commandsIn(command)))
    return { fault: 'a signed comment holds one command only, on the line before its signature' };
  return { repository, pull: Number(pull), head, at, command, signature: block.slice(HEADER_LINES).join('\n') };
}

import { GATE_FACTS } from '../../generated/gate-facts.ts';
import type { Command } from '../model/command.ts';
import { MODES, parseMode } from '../model/mode.ts';
import { normalised } from '../model/unicode.ts';
import type { GateId } from '../model/verdict.ts';
import { proseLines, typedLines } from '../text/prose-lines.ts';
import { nearest, shorten } from '../text/words.ts';
import { commandMeant, takesBack } from './suggestions.ts';

export const USAGE = {
  approve: '/warrant approve [plan] [sha]',
  revoke: '/warrant revoke',
  hold: '/warrant hold <reason>',
  unhold: '/warrant unhold',
  mode: '/warrant mode <mode> <reason>',
  waive: '/warrant waive <gate> <reason>',
  emergency: '/warrant emergency <reason>',
  recheck: '/warrant recheck',
  explain: '/warrant explain [gate]',
  help: '/warrant help',
} as const;

type Name = keyof typeof USAGE;

const MOST_COMMANDS = 10;
const LONGEST_REASON = 1000;
/** Before a command: a check box, a bullet, an emoji, or emphasis that was not closed. */
const ORNAMENT = /^(?:\[[ x]\]|\ufe0f|[\s*_•·–—\p{Extended_Pictographic}-]){0,20}/iu;
const LOOSE_COMMAND = /^\/warrant[\s*_:,;!。、–—]+([a-z]+)(?![\p{L}\p{N}])[\s*_:,;.!?。、–—]*(.*)$/isu;
/** What the workflow's `if` looks for in the middle of a line. */
const SEEN_BY_WORKFLOW = /\/warrant|／|\/ｗ/i;
const GATE_IDS = Object.keys(GATE_FACTS) as GateId[];
const WAIVABLE = GATE_IDS.filter((id) => GATE_FACTS[id].waivable !== 'never');

function mistyped(advice: string): Command {
  return { name: 'mistyped', advice };
}

function didYouMean(what: string, word: string, command: string): Command {
  return mistyped(`\`${shorten(word, 40)}\` is not ${what}. Did you mean \`/warrant ${command}\`?`);
}

function bareWord(word: string): string {
  return word
    .toLowerCase()
    .replaceAll('`', '')
    .replace(/[.,:;!。、]$/, '');
}

function gateNamed(word: string): GateId | undefined {
  return GATE_IDS.find((id) => id === word.replaceAll('-', '_') || GATE_FACTS[id].code?.toLowerCase() === word);
}

/** Anything unexpected after `approve` refuses it, or "approve once the tests pass" would approve at once. */
function readApprove(words: string[]): Command {
  const plan = words[0] === 'plan';
  const [sha, extra] = words.slice(plan ? 1 : 0);
  if (sha === undefined) return { name: 'approve', plan, sha: null };
  if (extra === undefined && /^[0-9a-f]{12,64}$/.test(sha)) return { name: 'approve', plan, sha };
  const cause = /^[0-9a-f]{4,11}$/.test(sha)
    ? "A commit's id needs 12 digits or more."
    : 'Put any remark on a line of its own.';
  return mistyped(`${cause} Write \`${USAGE.approve}\`.`);
}

function readArguments(name: Name, typed: string[]): Command {
  const words = typed.map(bareWord);
  const [first = ''] = words;
  const reasonAfter = (skipped: number): string => shorten(typed.slice(skipped).join(' '), LONGEST_REASON);
  const incomplete = mistyped(`It needs more. Write \`${USAGE[name]}\`.`);
  const rest = words.slice(name === 'waive' || first === 'plan' ? 1 : 0);
  if (['approve', 'waive', 'emergency'].includes(name) && (takesBack(words) || takesBack(rest)))
    return mistyped(`This does nothing. To take back what you gave, write \`${USAGE.revoke}\`.`);
  switch (name) {
    case 'approve':
      return readApprove(words);
    case 'hold':
      // A hold without a reason still holds: refusing it would let the merge through.
      return { name, reason: reasonAfter(0) };
    case 'emergency':
      return first ? { name, reason: reasonAfter(0) } : incomplete;
    case 'mode': {
      const mode = parseMode(first);
      if (first && !mode)
        return didYouMean(
          'a mode',
          first,
          `mode ${MODES.find((each) => each.startsWith(first)) ?? nearest(first, MODES)} <reason>`,
        );
      return mode && reasonAfter(1) ? { name, mode, reason: reasonAfter(1) } : incomplete;
    }
    case 'waive': {
      const gate = gateNamed(first);
      if (first && !gate) return didYouMean('a gate', first, `waive ${nearest(first, WAIVABLE)} <reason>`);
      if (gate && !WAIVABLE.includes(gate)) return mistyped(`\`${gate}\` can never be waived.`);
      return gate && reasonAfter(1) ? { name, gate, reason: reasonAfter(1) } : incomplete;
    }
    case 'explain': {
      const gate = gateNamed(first) ?? null;
      return first && !gate ? didYouMean('a gate', first, `explain ${nearest(first, GATE_IDS)}`) : { name, gate };
    }
    default:
      return { name };
  }
}

function isBlock({ name }: Command): boolean {
  return name === 'hold' || name === 'revoke';
}

/** A hold or a revocation, however it is punctuated. */
function looseBlock(text: string): Command | null {
  const [, word = '', reason = ''] = LOOSE_COMMAND.exec(text) ?? [];
  const name = word.toLowerCase();
  if (name !== 'hold' && name !== 'revoke') return null;
  return readArguments(name, reason.replace(/^-+\s*/, '').split(/\s+/));
}

function readLine(line: string): Command[] {
  const text = normalised(line, 'NFKC').trim();
  const [prefix = '', word = 'help', ...rest] = text.split(/\s+/);
  const name = bareWord(word);
  const isExact = prefix.toLowerCase() === '/warrant';
  if (isExact && Object.hasOwn(USAGE, name)) return [readArguments(name as Name, rest)];
  const block = looseBlock(text);
  if (block) return [block];
  if (!isExact && !/^\/warrant[:,;]/i.test(prefix)) return [];
  const typed = isExact ? [word, ...rest] : text.split(/[\s:,;]+/).slice(1);
  return [didYouMean('a command', isExact ? word : prefix, commandMeant(typed.map(bareWord)))];
}

/** In a line that is no place for a command, a block still counts, and what may be meant as one is answered. */
function readLoosely(line: string): Command[] {
  const text = normalised(line, 'NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(ORNAMENT, '');
  const block = looseBlock(text);
  if (block) return [block];
  const [, word, rest = ''] = LOOSE_COMMAND.exec(text) ?? [];
  const meant = word && commandMeant([word, ...rest.split(/\s+/)].map(bareWord));
  if (meant !== 'hold' && meant !== 'revoke' && meant !== 'mode') return [];
  return [mistyped(`This does nothing. Start a paragraph with \`${USAGE[meant]}\`.`)];
}

/**
 * A command starts a line, outside quotes, code and HTML comments, in any letter case. One that blocks may also stand in
 * a list, a heading or emphasis, or just below a quote: dropping it would let the merge through.
 */
export function commandsIn(comment: string): Command[] {
  if (!/\/warrant/i.test(normalised(comment, 'NFKC'))) return [];
  const lines = proseLines(comment);
  const plain = (lines ?? []).filter(({ bare }) => bare).map(({ text }) => [text, readLine(text)] as const);
  const read = new Set(plain.flatMap(([text, commands]) => (commands.length > 0 ? [text] : [])));
  const others = SEEN_BY_WORKFLOW.test(comment) ? typedLines(comment) : [];
  const commands = [
    ...plain.flatMap(([, each]) => each),
    // They come last, so that nothing in the same comment lifts them.
    ...others.filter(({ leading, text }) => leading && !read.has(text)).flatMap(({ text }) => readLoosely(text)),
  ];
  if (lines && commands.length <= MOST_COMMANDS) return commands;
  // Obeying only the first few could keep an approval and drop its condition.
  const blocks = [...new Map(commands.filter(isBlock).map((block) => [block.name, block])).values()];
  const outcome = blocks.length > 0 ? 'Only what blocks was followed' : 'None of these was followed';
  const advice = lines
    ? `${outcome}: a comment may hold up to ${MOST_COMMANDS} commands.`
    : 'The comment has too many quotes to be read. Put the command in a comment of its own.';
  return [...blocks, mistyped(advice)];
}

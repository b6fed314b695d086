import { distance } from 'fastest-levenshtein';
import { highestMode, MODES, type Mode, parseMode } from '../../../core/model/mode.ts';
import type { Problem } from '../../../core/model/problem.ts';
import { listOf, shorten } from '../../../core/text/words.ts';
import { labelled, plain, withoutAsides } from '../markdown/inline.ts';
import type { Block, Document } from '../markdown/parse.ts';
import { blocksUnder, isPlaceholder, linesOf, sectionsOf } from '../markdown/sections.ts';
import { hasBox } from './boxes.ts';

interface Declaration {
  value: string;
  path: string;
  line: number;
  /** It stands where modes are declared. Elsewhere, `Mode: dark` may be about something else. */
  certain: boolean;
}

interface ModeReading {
  mode: Mode | null;
  problems: Problem[];
}

const MODE_TITLE = /^(?:(?:risk |task )?mode|(?:リスク|実行)?モード)(?: ?(?:判定|decision|classification))?$/;
const FINAL_LABEL = /^(?:最終判定|最終モード|判定(?:結果)?|final(?: mode| decision| verdict)?|decision)$/;
const WORD = '(?:ultra[-_ ]light|high[-_ ]risk|light|standard|critical|full)(?![\\w-])';
const CHAIN = new RegExp(`^(?:${WORD} ?(?:→|⇒|-+>|=>) ?)*(${WORD})(.*)$`, 'i');
const WITHOUT_COLON = new RegExp(`^(?:mode|モード)(?: ?判定)? ?[=—–(-]? ?(${WORD})\\)?$`, 'i');
const STRESSED = new RegExp(`(?:\\*\\*|\`)${WORD}(?:\\*\\*|\`)|high[-_]risk`, 'i');
const SECOND_CHOICE = new RegExp(`^ ?(?:(?:[/|,~〜]|or|または) ?${WORD} ?(?:$|[/|,.。])|→|⇒|-+>|=>)`, 'i');

/** `A → B` means B, and what follows the mode is a remark, unless it offers another. */
function modeIn(value: string): Mode | null {
  const [, word = '', rest = ''] = CHAIN.exec(withoutAsides(value).replace(/["'「」]/g, '')) ?? [];
  return SECOND_CHOICE.test(rest) && !/^ ?(?:→|⇒|-+>|=>) ?(?![a-z-]+$)\S/.test(rest) ? null : parseMode(word);
}

export function isModeLine(text: string): boolean {
  return /mode|モード/i.test(text) && MODE_TITLE.test(labelled(text)?.label ?? '');
}

/** A mode section may open with the bare word, as opposed to a sentence that happens to start with one. */
function bareValue(block: Block | undefined): string | null {
  if (!block || block.kind === 'heading' || block.kind === 'row') return null;
  const value = plain(block.text.split('\n', 1)[0] ?? '');
  const words = withoutAsides(value);
  const rest = CHAIN.exec(words)?.[2];
  return (rest === undefined ? /^[a-z_-]+$/i.test(words) : !/^(?: \w| ?: ?\d)/.test(rest)) ? value : null;
}

/** `Mode = critical`, `**Mode** critical` and `Mode判定 (critical)`. */
function withoutColon(text: string): { label: string; value: string } | null {
  const value = WITHOUT_COLON.exec(plain(text))?.[1];
  return value ? { label: 'mode', value } : null;
}

/** A mode section that stresses a mode in a sentence means to declare it, and must not pass for silence. */
function undeclared(documents: Document[]): Problem[] {
  return documents.flatMap((document) => {
    const block = blocksUnder(document, MODE_TITLE).find(({ kind, text }) => kind !== 'row' && STRESSED.test(text));
    if (!block || isPlaceholder(block.text)) return [];
    const cause = 'The mode section speaks of a mode, and declares none.';
    return [{ path: document.path, line: block.line, cause, fix: 'Add a line such as `Mode: high_risk`.' }];
  });
}

function declarationsIn(document: Document): Declaration[] {
  const { path, frontMatter, blocks } = document;
  const sections = sectionsOf(document, MODE_TITLE);
  const inSection = new Set(sections.flatMap((section) => section.blocks));
  const found = sections.flatMap(({ blocks: own }) =>
    // The plan digest ignores ticks, so a tick cannot choose: every box declares its mode.
    (hasBox(own[0]) ? own.filter(hasBox) : own.slice(0, 1)).flatMap((block, at): Declaration[] => {
      const value = bareValue(block);
      return value && (at === 0 || modeIn(value)) ? [{ value, path, line: block.line, certain: true }] : [];
    }),
  );
  let inHeader = true;
  for (const block of frontMatter ? [frontMatter, ...blocks] : blocks) {
    if (block.kind === 'heading' && block.level > 1) inHeader = false;
    const certain = inHeader || inSection.has(block);
    if (!inSection.has(block) && !/mode|モード/i.test(block.text)) continue;
    if (!certain && (block.quoted || block.kind === 'row')) continue;
    const lines =
      block.kind === 'row' ? [{ text: block.cells.slice(0, 2).join(': '), line: block.line }] : linesOf(block);
    for (const { text, line } of lines) {
      // A header line may hold several facts: `Owner: x / Mode: light`.
      for (const fact of inHeader ? text.split(/ [/|] (?=\**(?:mode|モード))/i) : [text]) {
        const { label = '', value = '' } = labelled(fact) ?? withoutColon(fact) ?? {};
        const declares = MODE_TITLE.test(label) || (inSection.has(block) && FINAL_LABEL.test(label));
        const isListed = block.kind === 'item' && line === block.line;
        if (!declares || !value || (!certain && isListed && !parseMode(withoutAsides(value)))) continue;
        found.push({ value, path, line, certain });
      }
    }
  }
  return found.filter(({ value }) => !isPlaceholder(value)).sort((a, b) => a.line - b.line);
}

/** `critcal`, `ligth` and `high` are slips, while `dark`, `night` and `light and dark` are about something else. */
function meansMode(value: string): boolean {
  const words = withoutAsides(value)
    .toLowerCase()
    .replace(/["'「」]/g, '');
  const [, word, rest = ''] = CHAIN.exec(words) ?? [];
  if (word) return /^(?:critical|high|ultra)/.test(word) || SECOND_CHOICE.test(rest) || !/^(?: | ?\/ ?)\w/.test(rest);
  const typed = words.replace(/[^a-z]/g, '');
  const lettersOf = (text: string): string => [...text].sort().join('');
  const isSlipFor = (mode: string): boolean =>
    mode[0] === typed[0] &&
    (distance(typed, mode) <= (mode.length > 5 ? 2 : 1) || lettersOf(mode) === lettersOf(typed));
  return typed === 'high' || MODES.some((mode) => isSlipFor(mode.replace('_', '')));
}

/** Of declarations that contradict each other the highest is given, beside the problem. */
export function readMode(documents: Document[]): ModeReading {
  const declarations = documents.flatMap(declarationsIn);
  return declarations.length ? modeOf(declarations) : { mode: null, problems: undeclared(documents) };
}

/** For a text that was not written for the gate, where "mode" is most often an everyday word. */
export function readModeInProse(document: Document): ModeReading {
  const meant = declarationsIn(document).filter(({ value }) => meansMode(value));
  return modeOf(meant.map((each) => ({ ...each, certain: true })));
}

function modeOf(written: Declaration[]): ModeReading {
  const declarations = written.map((each) => ({ ...each, mode: modeIn(each.value) }));
  const modes = declarations.flatMap(({ mode }) => mode ?? []);
  const problems: Problem[] = [];
  const unknown = declarations.find(
    ({ mode, certain, value }) => !mode && (certain || (!modes.length && !/\w \w+ \w/.test(withoutAsides(value)))),
  );
  if (unknown) {
    const cause = `The mode is declared as "${shorten(unknown.value, 60)}", which is not one known mode.`;
    problems.push({ path: unknown.path, line: unknown.line, cause, fix: `Write ${listOf(MODES, 5, 'or')}.` });
  }
  const other = declarations.find(({ mode }) => mode && mode !== modes[0]);
  if (other) {
    const cause = `The mode is declared as both ${modes[0]} and ${other.mode}.`;
    problems.push({ path: other.path, line: other.line, cause, fix: 'Declare one mode, and delete the other.' });
  }
  return { mode: modes.length ? highestMode(modes) : null, problems };
}

import { labelled, titleOf } from '../markdown/inline.ts';
import type { Block, Paragraph } from '../markdown/parse.ts';
import { isLabel, LABEL_LEVEL, linesOf, type Section } from '../markdown/sections.ts';
import { hasBox } from '../plan/boxes.ts';
import { isModeLine } from '../plan/mode.ts';
import { BREAK } from './edits.ts';
import { roleOf, type SectionRole } from './titles.ts';
import { withoutTicks } from './wording.ts';

/** A run of blocks with one role. The opening text, and a section with an unknown title, have none. */
export interface Part extends Section {
  role: SectionRole | null;
}

interface OpenSection {
  role: SectionRole | null;
  level: number;
}

const GOALS: (SectionRole | null)[] = ['goal', 'summary', 'context', 'changes'];
const KEPT_IN_A_LOG: (SectionRole | null)[] = ['files', 'files_so_far', 'issues', 'untested'];
const LABEL = /^[^:：]{1,100}[:：](?:\*\*|__)?/;

const ANY_LABEL = /^\**[A-Z][\w -]{2,25}\**:\** /;

/** The role of the label that opens a line. In lower case, `test: …` is a commit's subject or a wrapped sentence. */
function labelRole(line: string): SectionRole | null {
  const pair = labelled(line);
  if (!pair || /^`/.test(line) || isModeLine(line) || (pair.value && /^[a-z]/.test(line))) return null;
  return / and | or |,/.test(pair.label) && pair.label.length > 30 ? null : roleOf(pair.label);
}

/** A paragraph is cut before each line with a known label, and the label is set apart as a heading. */
export function withLabelsApart(block: Block): Block[] {
  if (block.kind !== 'paragraph' || block.depth > 0) return [block];
  const blocks: Block[] = [];
  let open: Paragraph | null = null;
  for (const { text, line } of linesOf(block)) {
    const words = withoutTicks(text);
    const isAlone = text === block.text || words.startsWith('**');
    const isTitle =
      isAlone && (isLabel({ ...block, text: words }) || /^[A-Z][\w ]{3,25}$/.test(words)) && roleOf(titleOf(text));
    const label = isTitle ? text : labelRole(words) && LABEL.exec(text)?.[0];
    if (label) blocks.push({ kind: 'heading', level: LABEL_LEVEL, text: label, line, quoted: false });
    const rest = label ? text.slice(label.length).trim() : text;
    // "Goal: …" ends where a line such as "Rollback: …" begins.
    if (label || (blocks.at(-2)?.kind === 'heading' && ANY_LABEL.test(text))) open = null;
    if (open) open.text += `\n${rest}`;
    else if (rest) {
      open = { ...block, text: rest, line };
      blocks.push(open);
    }
  }
  return blocks;
}

function roleWithin(outer: SectionRole | null, heading: Block): SectionRole | null {
  const title = titleOf(heading.text);
  const own = roleOf(title);

  if (outer === 'log') return KEPT_IN_A_LOG.includes(own) ? own : outer;
  if (own === null) return outer;
  if (outer === 'files' || outer === 'files_so_far' || outer === 'scope') {
    // These sort a file list into groups.
    if (/^(?:(?:unit )?tests?|changes?|implementation|out of scope|(?:new|modified|changed) files)$/.test(title))
      return outer;
  }
  const isInList = outer === 'criteria' || outer === 'checks' || outer === 'issues' || outer === 'untested';
  return isInList && (GOALS.includes(own) || own === 'log' || title === 'steps') ? outer : own;
}

/** A label holds for one paragraph and one list. Alone and in bold it serves as a heading, up to the next like it. */
function endsLabel({ heading, role, blocks }: Part, block: Block): boolean {
  const [first] = blocks;
  if (!first) return false;
  // Steps often follow a file list with nothing between them.
  if (role === 'files' && hasBox(block) && !hasBox(first)) return true;
  if (block.kind !== 'paragraph' || block.depth > 0) return false;
  const isHeading = role !== 'files' && first.line > heading.line && !/^[^*]*[:：]$/.test(heading.text);
  return !isHeading || (isLabel(block) && block.text.startsWith('**'));
}

/** `blocks` have their labels apart. */
export function outline(blocks: Block[]): Part[] {
  let part: Part = { heading: { kind: 'heading', level: 0, text: '', line: 0, quoted: false }, role: null, blocks: [] };
  const parts = [part];
  // The section that a label interrupts, and that goes on after it.
  let section = part;
  let open: OpenSection[] = [];
  for (const block of blocks) {
    if (block.kind !== 'heading') {
      if (part.heading !== section.heading && endsLabel(part, block)) part = { ...section, blocks: [] };
      part.blocks.push(block);
    } else if (block.level === LABEL_LEVEL)
      part = { heading: block, role: roleWithin(section.role, block), blocks: [] };
    else if (block.text !== BREAK) {
      // A first-level heading is most often the document's title, which does not own the sections below it.
      const level = Math.max(block.level, 2);
      open = open.filter((each) => each.level < level);
      part = section = { heading: block, role: roleWithin(open.at(-1)?.role ?? null, block), blocks: [] };
      open.push({ role: part.role, level });
    } else if (part.blocks.length) {
      // Straight below a heading, a rule would only underline it.
      part = section = { heading: block, role: section.role === 'log' ? 'log' : null, blocks: [] };
    }
    if (part !== parts.at(-1)) parts.push(part);
  }
  return parts;
}

import { labelled, titleOf } from '../markdown/inline.ts';
import type { Block, Paragraph } from '../markdown/parse.ts';
import { isLabel, LABEL_LEVEL, linesOf, type Section } from '../markdown/sections.ts';
import { hasBox } from '../plan/boxes.ts';
import { BREAK } from './page.ts';
import { roleOf, type SectionRole } from './titles.ts';
import { withoutTicks } from './wording.ts';

/** A run of blocks with one role. The opening text, and a section with an unknown title, have none. */
export interface Part extends Section {
  role: SectionRole | null;
}

interface OpenSection {
  heading: Block;
  role: SectionRole | null;
  level: number;
}

const GOALS: (SectionRole | null)[] = ['goal', 'summary', 'context', 'changes'];
const KEPT_IN_A_LOG: (SectionRole | null)[] = ['files', 'files_so_far', 'issues', 'untested'];
const LABEL = /^[^:：]{1,100}[:：](?:\*\*|__)?/;

/** The role of the label that opens a line. In lower case, `test: …` is a commit's subject or a wrapped sentence. */
function labelRole(line: string): SectionRole | null {
  const pair = labelled(withoutTicks(line));
  if (!pair || /^`/.test(line) || (pair.value && /^[a-z]/.test(line))) return null;
  return / and | or |,/.test(pair.label) && pair.label.length > 30 ? null : roleOf(pair.label);
}

/** A paragraph is cut before each line with a known label, and the label is set apart as a heading. */
export function withLabelsApart(block: Block): Block[] {
  if (block.kind !== 'paragraph' || block.depth > 0) return [block];
  const blocks: Block[] = [];
  let open: Paragraph | null = null;
  for (const { text, line } of linesOf(block)) {
    const isAlone = (line === block.line && text === block.text) || text.startsWith('**');
    const isTitle =
      isAlone && (isLabel({ ...block, text }) || /^[A-Z][\w ]{3,25}$/.test(text)) && roleOf(titleOf(text));
    const label = isTitle ? text : labelRole(text.trim()) && LABEL.exec(text)?.[0];
    if (label) blocks.push({ kind: 'heading', level: LABEL_LEVEL, text: label, line, quoted: false });
    const rest = label ? text.slice(label.length).trim() : text;
    if (label) open = null;
    if (open) open.text += `\n${rest}`;
    else if (rest) {
      open = { ...block, text: rest, line };
      blocks.push(open);
    }
  }
  return blocks;
}

function roleWithin(parent: OpenSection | undefined, heading: Block): SectionRole | null {
  const title = titleOf(heading.text);
  const own = roleOf(title);
  const outer = parent?.role ?? null;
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
  const top: Block = { kind: 'heading', level: 0, text: '', line: 0, quoted: false };
  let part: Part = { heading: top, role: null, blocks: [] };
  const parts = [part];
  let open: OpenSection[] = [];
  const start = (heading: Block, role: SectionRole | null): void => {
    part = { heading, role, blocks: [] };
    parts.push(part);
  };
  for (const block of blocks) {
    if (block.kind !== 'heading') {
      const isLabelled = part.heading.kind === 'heading' && part.heading.level === LABEL_LEVEL;
      if (isLabelled && endsLabel(part, block)) start(open.at(-1)?.heading ?? top, open.at(-1)?.role ?? null);
      part.blocks.push(block);
    } else if (block.text === BREAK) {
      // Straight below a heading, a rule only underlines it.
      if (part.blocks.length) start(block, open.at(-1)?.role === 'log' ? 'log' : null);
    } else {
      // A first-level heading is most often the document's title, which does not own the sections below it.
      const level = Math.max(block.level, 2);
      open = open.filter((each) => each.level < level);
      const role = roleWithin(open.at(-1), block);
      if (level < LABEL_LEVEL) open.push({ heading: block, role, level });
      start(block, role);
    }
  }
  return parts;
}

import type { Parsed } from '../../../core/model/problem.ts';
import type { Handoff, Stored } from '../../../core/model/task.ts';
import { HANDOFF } from '../file-names.ts';
import { documentsOf, refine, type TaskFiles, unfilled } from '../files.ts';
import { plain } from '../markdown/inline.ts';
import type { Document, Heading } from '../markdown/parse.ts';
import { blocksUnder, isContent, isNone, unquoted } from '../markdown/sections.ts';
import { issuesIn } from '../plan/known-issues.ts';
import { proseUnder } from '../plan/prose.ts';

export const RESULTS_TITLE: RegExp =
  /^(?:(?:acceptance |verification )?results?(?: ?(?:[/&:—-]|and |by |per ).*)?|acceptance(?: criteria)?(?: results?)?|要件適合.*|(?:受け?入れ?(?:基準)?の?)?(?:確認|検証)?結果|受け?入れ?基準)$/;
export const KNOWN_ISSUES_TITLE: RegExp = /known (?:issues?|problems|limitations)|既知の?(?:課題|問題)/;
const KNOWN_ISSUES_LABEL = new RegExp(`^(?:${KNOWN_ISSUES_TITLE.source})$`);

function filledSections(document: Document): string[] {
  const filled = new Set<Heading>();
  let open: Heading[] = [];
  for (const block of unquoted(document)) {
    if (block.kind === 'heading') open = [...open.filter(({ level }) => level < block.level), block];
    else if (open.some((heading) => !filled.has(heading)) && isContent(block))
      for (const each of open) filled.add(each);
  }
  return [...filled].map(({ text }) => plain(text).replace(/^\d[\d.]*(?:-\w+)?[.)] ?/, ''));
}

function handoffOf(document: Document): Parsed<Handoff> {
  if (!document.blocks.some(isContent)) return unfilled(document.path, 'Fill in `## Results` and `## Known issues`.');
  const has = (title: RegExp): boolean => blocksUnder(document, title).some(isContent);
  const hasKnownIssues = has(KNOWN_ISSUES_TITLE) || proseUnder([document], KNOWN_ISSUES_LABEL) !== null;
  const sections = filledSections(document);
  return { ok: true, value: { hasResults: has(RESULTS_TITLE), hasKnownIssues, sections } };
}

export function readHandoff(files: TaskFiles): Stored<Handoff> {
  return refine(files.markdown(HANDOFF), handoffOf);
}

export function readKnownIssues(files: TaskFiles): string[] {
  return documentsOf(files, [HANDOFF]).flatMap((document) => {
    const blocks = blocksUnder(document, KNOWN_ISSUES_TITLE);
    if (blocks.length) return issuesIn(blocks);
    const labelled = proseUnder([document], KNOWN_ISSUES_LABEL);
    return labelled === null || isNone(labelled) ? [] : [labelled];
  });
}

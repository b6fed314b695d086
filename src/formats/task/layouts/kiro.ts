import { documentsOf, type TaskFiles } from '../files.ts';
import { plain, titleOf } from '../markdown/inline.ts';
import type { Block, Document } from '../markdown/parse.ts';
import { blocksUnder, linesOf, sectionsOf, unquoted } from '../markdown/sections.ts';
import { CRITERIA_TITLE, mergeCriteria, orUnderHeading, type StatedCriterion, statedIn } from '../plan/criteria.ts';
import { firstProse, GOAL, proseUnder } from '../plan/prose.ts';
import type { Layout, PlanReading } from './layout.ts';

const REQUIREMENT = /^(?:requirement|req|user story|story|us|要件|要求)[- ]?(\d+)/;
/** A bug fix also numbers the faulty behaviour, which is not something to achieve. */
const WANTED_BEHAVIOUR = /^(?:(?:expected|unchanged) behaviou?rs?|(?:期待|変更し|変更され|維持).*(?:動作|挙動))$/;

const TEMPLATE = `## Introduction

{what the change is for, in a sentence or two}

## Requirements

### Requirement 1

#### Acceptance Criteria

1. {when something happens, what the system shall do}
`;

/** Free-form stories put a condition and its outcome in two bullets. */
function joinClauses(stated: StatedCriterion[]): StatedCriterion[] {
  const joined: StatedCriterion[] = [];
  let isOpen = false;
  for (const each of stated) {
    const previous = joined.at(-1);
    if (previous && isOpen && /^(?:THE SYSTEM|THEN|AND)\b/.test(plain(each.text))) previous.text += ` ${each.text}`;
    else {
      joined.push(each);
      isOpen = /^(?:WHEN|IF|WHILE|GIVEN)\b/.test(plain(each.text));
    }
    if (/\bshall\b/i.test(each.text)) isOpen = false;
  }
  return joined;
}

function criteriaBlocks(document: Document, blocks: Block[]): Block[] {
  const listed = blocksUnder({ ...document, blocks }, CRITERIA_TITLE);
  return listed.length ? listed : blocks.filter((block) => block.kind === 'item' && (block.ordered || block.depth > 1));
}

function requirementsIn(document: Document): StatedCriterion[] {
  const numbered = sectionsOf(document, REQUIREMENT);
  const sections = numbered.length ? numbered : sectionsOf(document, CRITERIA_TITLE);
  const written = sections.map(({ heading }) => Number(REQUIREMENT.exec(titleOf(heading.text))?.[1]));
  const isWrittenUnique = numbered.length > 0 && new Set(written).size === written.length;
  return sections.flatMap(({ blocks }, at) => {
    const stated = statedIn(document.path, numbered.length ? criteriaBlocks(document, blocks) : blocks);
    const number = isWrittenUnique ? written[at] : at + 1;
    return joinClauses(stated).map((each, position) => ({ ...each, id: `${number}.${position + 1}` }));
  });
}

function behavioursIn(document: Document): StatedCriterion[] {
  const { path } = document;
  const positions = new Map(
    unquoted(document)
      .filter(({ kind }) => kind === 'heading')
      .map((each, at) => [each, at]),
  );
  const sections = sectionsOf(document, WANTED_BEHAVIOUR);
  const first = sections[0] ? (positions.get(sections[0].heading) ?? 0) : 0;
  return sections.flatMap(({ heading, blocks }) => {
    const stated: StatedCriterion[] = [];
    for (const { text, line } of blocks.flatMap(linesOf)) {
      const [opening, id] = /^\s?\**(\d+\.\d+)[.*:]* /.exec(text) ?? [];
      const previous = stated.at(-1);
      if (opening && id) stated.push({ id, text: text.slice(opening.length), path, line });
      else if (previous) previous.text += ` ${text}`;
    }
    // The faulty behaviour is section 1.
    const number = 2 + (positions.get(heading) ?? first) - first;
    return stated.length ? stated : statedIn(path, blocks).map((each, at) => ({ ...each, id: `${number}.${at + 1}` }));
  });
}

function read(files: TaskFiles, conditions: StatedCriterion[]): PlanReading {
  const main = documentsOf(files, ['requirements.md', 'bugfix.md']);
  const stated = main.flatMap((document, at) => {
    const requirements = requirementsIn(document);
    const found = requirements.length ? requirements : behavioursIn(document);
    // Both documents count from 1, so the second one's ids are set apart.
    return at === 0 ? found : found.map((each) => ({ ...each, id: `BUG-${each.id}` }));
  });
  const introduction = /^(?:introduction|overview|summary|はじめに|概要|序論)$/;
  return {
    goal: proseUnder(main, GOAL) ?? proseUnder(main, introduction) ?? firstProse(main),
    ...mergeCriteria([...orUnderHeading(stated, main), ...conditions]),
  };
}

export const kiro: Layout = {
  name: 'kiro',
  root: '.kiro/specs',
  parts: [],
  mainDocuments: ['requirements.md', 'bugfix.md'],
  markers: ['requirements.md', 'bugfix.md'],
  prose: ['requirements.md', 'bugfix.md', 'design.md', 'tasks.md'],
  steps: 'tasks.md',
  template: (): Record<string, string> => ({ 'requirements.md': TEMPLATE }),
  read,
};

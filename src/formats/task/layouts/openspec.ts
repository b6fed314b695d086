import { baseName, joinPath, parentOf } from '../../../core/model/files.ts';
import { storedValue } from '../../../core/model/task.ts';
import { parseYaml } from '../../../core/text/yaml.ts';
import { isDeltaSpec } from '../file-names.ts';
import { documentsOf, problemsIn, readStored, type TaskFiles } from '../files.ts';
import { oneLine } from '../markdown/inline.ts';
import type { Document } from '../markdown/parse.ts';
import { isFilled, unquoted } from '../markdown/sections.ts';
import { mergeCriteria, orUnderHeading, type StatedCriterion } from '../plan/criteria.ts';
import { firstProse, GOAL, proseUnder } from '../plan/prose.ts';
import type { Layout, PlanReading } from './layout.ts';

const SETTINGS = '.openspec.yaml';
const HEADING = /^(?:requirement|要件)\s?[:：](.+)$/i;
/** Under `RENAMED` and `REMOVED`, an item names the requirement. */
const LISTED = /^(?:TO:\s?)?`?### ?Requirement:([^`]+)`?$/i;

const PROPOSAL = `## Why

{what the change is for, in a sentence or two}

## What Changes

- {what will be different}
`;
const DELTA = `## ADDED Requirements

### Requirement: {its name}

{what the system shall do}

#### Scenario: {its name}

- **WHEN** {something happens}
- **THEN** {what can be seen}
`;

function requirementsIn(spec: Document): StatedCriterion[] {
  const blocks = unquoted(spec);
  return blocks.flatMap(({ kind, text, line }, at): StatedCriterion[] => {
    const name = (kind === 'heading' ? HEADING : LISTED).exec(text)?.[1] ?? '';
    if (!isFilled(name)) return [];
    const next = blocks[at + 1];
    const statement = kind === 'heading' && next?.kind === 'paragraph' ? `: ${next.text}` : '';
    return [{ id: oneLine(name), text: name + statement, path: spec.path, line }];
  });
}

function read(files: TaskFiles, conditions: StatedCriterion[]): PlanReading {
  const proposal = documentsOf(files, ['proposal.md']);
  const specs = documentsOf(files, files.names.filter(isDeltaSpec));
  const stated = orUnderHeading(specs.flatMap(requirementsIn), [...proposal, ...specs]);
  const { criteria, problems } = mergeCriteria([...stated, ...conditions]);
  const settings = readStored(files, SETTINGS, parseYaml);
  const data = storedValue(settings)?.data as { skip_specs?: unknown } | null | undefined;
  return {
    goal: proseUnder(proposal, GOAL) ?? proseUnder(proposal, /^(?:why|なぜ|背景)$/) ?? firstProse(proposal),
    criteria,
    criteriaOptional: data?.skip_specs === true,
    problems: [...problems, ...problemsIn(settings)],
  };
}

function idOf(folderPath: string): string {
  const name = baseName(folderPath);
  return baseName(parentOf(folderPath)) === 'archive' ? name.replace(/^\d{4}-\d\d-\d\d-(?=.)/, '') : name;
}

/** Each delta is merged into the main spec of the same name. */
function rewrittenOnArchive(folderPath: string, names: string[]): string[] {
  const deltas = names.filter((name) => /^specs\/.+\/spec\.md$/.test(name));
  return deltas.map((name) => joinPath(parentOf(parentOf(folderPath)), name));
}

export const openspec: Layout = {
  name: 'openspec',
  root: 'openspec/changes',
  parts: [],
  mainDocuments: ['proposal.md'],
  markers: ['proposal.md', SETTINGS],
  prose: ['proposal.md', 'design.md', 'tasks.md'],
  steps: 'tasks.md',
  isOtherPlanDocument: (name: string): boolean => name === SETTINGS || isDeltaSpec(name),
  template: (id: string): Record<string, string> => ({ 'proposal.md': PROPOSAL, [`specs/${id}/spec.md`]: DELTA }),
  rewrittenOnArchive,
  idOf,
  read,
};

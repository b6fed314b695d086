import { documentsOf, type TaskFiles } from '../files.ts';
import type { Document } from '../markdown/parse.ts';
import { linesOf, unquoted } from '../markdown/sections.ts';
import { mergeCriteria, orUnderHeading, type StatedCriterion, statedIn } from '../plan/criteria.ts';
import { openQuestions } from '../plan/open-questions.ts';
import { firstProse, GOAL, proseUnder } from '../plan/prose.ts';
import type { Layout, PlanReading } from './layout.ts';

/** The template's requirements end in a blank such as `[specific capability, e.g., "…"]`. */
const BLANK = /\[[^[\]]{0,80}e\.g\.[^[\]]*\]$/;

const TEMPLATE = `## Summary

{what the change is for, in a sentence or two}

## Requirements

- **FR-001**: {what the system must do}
`;

function requirementsIn(spec: Document): StatedCriterion[] {
  // Tables and prose refer to requirements; only list items and headings state them.
  const blocks = unquoted(spec).filter(
    ({ kind, text }) => kind !== 'row' && (kind !== 'paragraph' || /^\*\*\w+-\d+\w?\*\*:/.test(text)),
  );
  const stated = statedIn(spec.path, blocks).filter(({ id, text }) => /^(?:N?FR|SC)/i.test(id) && !BLANK.test(text));
  const lines = new Map(blocks.flatMap(linesOf).map(({ text, line }) => [line, text]));
  const isBold = ({ line }: StatedCriterion): boolean => lines.get(line)?.trimStart().startsWith('**') === true;
  // Where requirements are in bold, as the template has them, a plain id only refers to one.
  const bold = new Set(stated.filter(isBold).map(({ id }) => id));
  return stated.filter((each) => isBold(each) || !bold.has(each.id));
}

function read(files: TaskFiles, conditions: StatedCriterion[]): PlanReading {
  const documents = documentsOf(files, ['spec.md', 'plan.md']);
  const spec = documentsOf(files, ['spec.md']);
  const { criteria, problems } = mergeCriteria([
    ...orUnderHeading(spec.flatMap(requirementsIn), documents),
    ...conditions,
  ]);
  const goal =
    proseUnder(documents, GOAL) ??
    proseUnder(documents, /^(?:summary|overview|problem|input|概要)$/) ??
    firstProse(spec);
  return { goal, criteria, problems: [...problems, ...documents.flatMap(openQuestions)] };
}

export const specKit: Layout = {
  name: 'spec-kit',
  root: 'specs',
  parts: [],
  mainDocuments: ['spec.md'],
  markers: ['spec.md'],
  prose: ['spec.md', 'plan.md', 'tasks.md'],
  steps: 'tasks.md',
  template: (): Record<string, string> => ({ 'spec.md': TEMPLATE }),
  read,
};

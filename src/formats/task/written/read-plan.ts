import type { WrittenPlan } from '../../../core/model/task.ts';
import { parseMarkdown } from '../markdown/parse.ts';
import { mergeCriteria, statedUnderHeading } from '../plan/criteria.ts';
import { readMode } from '../plan/mode.ts';
import { firstProse, GOAL, hasRisks, proseUnder } from '../plan/prose.ts';
import { readScope } from '../plan/scope.ts';

/** What a text may repeat without saying anything. */
export interface PlanContext {
  title?: string;
  /** The repository's templates for pull requests or issues. */
  templates?: readonly string[];
}

/** The one reader of a plan that is a description, an issue or a file. `path` names the text in messages. */
export function readWrittenPlan(path: string, text: string, _context: PlanContext = {}): WrittenPlan {
  const parsed = parseMarkdown(path, text.replace(/\r\n?/g, '\n'));
  const documents = parsed.ok ? [parsed.value] : [];
  return {
    goal: proseUnder(documents, GOAL) ?? firstProse(documents),
    declaredMode: readMode(documents).mode,
    criteria: mergeCriteria(documents.flatMap(statedUnderHeading)).criteria,
    scope: readScope(documents).scope,
    hasRisks: hasRisks(documents),
    knownIssues: [],
    boxes: [],
    claims: [],
    planProblems: parsed.ok ? [] : parsed.problems,
  };
}

/** One text from the messages of a change's commits, oldest first, to stand in for its description. */
export function describeCommits(messages: readonly string[]): { title: string; text: string } {
  return {
    title: messages[0]?.split('\n', 1)[0] ?? '',
    text: messages.map((message) => message.replace(/^.*/, '')).join('\n\n'),
  };
}

import { problemsOf } from '../../../core/model/problem.ts';
import type { WrittenPlan } from '../../../core/model/task.ts';
import { unique } from '../../../core/text/words.ts';
import { boxesIn } from '../plan/boxes.ts';
import { readModeInProse } from '../plan/mode.ts';
import { hasRisks } from '../plan/prose.ts';
import { admissionsIn, isAdmission } from './admissions.ts';
import { readChecks } from './criteria.ts';
import { readFiles } from './files.ts';
import { frontMatterParts } from './front-matter.ts';
import { goalOf } from './goal.ts';
import { outline, type Part } from './outline.ts';
import { ownBlocks, shownDocument } from './own-words.ts';
import { pageOf } from './page.ts';
import type { SectionRole } from './titles.ts';

export { describeCommits } from './commits.ts';

/** What a text may repeat without saying anything. */
export interface PlanContext {
  title?: string;
  /** The repository's templates for pull requests or issues. */
  templates?: readonly string[];
}

/** An agent's quoted request says what the change is for, though its criteria are not the author's. */
function goalOfPrompt(path: string, prompt: string, { title = '', templates = [] }: PlanContext): string | null {
  const request = prompt
    .replace(/^ {0,3}> ?/gm, '')
    .replace(/<issue_title>.{0,300}|<\/?issue_\w+>|^\*This section details.*/gm, '');
  return goalOf(outline(ownBlocks(shownDocument(path, pageOf(path, request).text), templates)), title);
}

function read(path: string, text: string, context: PlanContext): WrittenPlan {
  const page = pageOf(path, text);
  const shown = shownDocument(path, page.text);
  const own = { ...shown, blocks: ownBlocks(shown, context.templates ?? []) };
  const parts = [...frontMatterParts(own), ...outline(own.blocks)];
  const plan = parts.map((part) => ({ ...part, blocks: part.blocks.filter((block) => !isAdmission(block.text)) }));
  const withRole = (...roles: SectionRole[]): Part[] => plan.filter(({ role }) => role && roles.includes(role));

  const checks = readChecks(path, withRole('criteria', 'checks'));
  const files = readFiles(path, withRole('files', 'files_so_far', 'scope'));
  const mode = readModeInProse(own);
  const steps = parts.filter(({ role }) => role !== 'criteria' && role !== 'checks').flatMap(({ blocks }) => blocks);
  return {
    goal: goalOf(plan, context.title ?? '') ?? (page.prompt ? goalOfPrompt(path, page.prompt, context) : null),
    declaredMode: mode.mode,
    criteria: checks.criteria,
    scope: files.scope,
    hasRisks: hasRisks([own]),
    knownIssues: unique([...checks.unrun.map((each) => each.text), ...parts.flatMap(admissionsIn)]),
    boxes: boxesIn(steps),
    claims: checks.claims,
    planProblems: [...mode.problems, ...files.problems],
  };
}

/** The one reader of a plan that is a description, an issue or a file. `path` names the text in messages. */
export function readWrittenPlan(path: string, text: string, context: PlanContext = {}): WrittenPlan {
  try {
    return read(path, text, context);
  } catch (error) {
    return { ...read(path, '', {}), planProblems: problemsOf(error).map((problem) => ({ path, ...problem })) };
  }
}

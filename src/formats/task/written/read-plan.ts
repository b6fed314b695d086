import { problemsOf } from '../../../core/model/problem.ts';
import type { WrittenPlan } from '../../../core/model/task.ts';
import { unique } from '../../../core/text/words.ts';
import type { Block } from '../markdown/parse.ts';
import { behaviourIn } from '../plan/behaviour.ts';
import { boxesIn } from '../plan/boxes.ts';
import { readModeInProse } from '../plan/mode.ts';
import { hasRisks } from '../plan/prose.ts';
import { admissionsIn, isAdmission } from './admissions.ts';
import { readChecks } from './criteria.ts';
import { readFiles } from './files.ts';
import { frontMatterParts } from './front-matter.ts';
import { goalOf } from './goal.ts';
import { outline, type Part } from './outline.ts';
import { ownWords } from './own-words.ts';
import { shownText } from './page.ts';
import { passagesIn } from './passages.ts';
import { unticked } from './wording.ts';

export { describeCommits } from './commits.ts';

/** What a text may repeat without saying anything. */
export interface PlanContext {
  title?: string;
  /** The repository's templates for pull requests or issues. */
  templates?: readonly string[];
}

function isProse(block: Block): boolean {
  return block.kind !== 'paragraph' || !block.fenced;
}

function holdsCriteria({ role }: Part): boolean {
  return role === 'criteria' || role === 'checks';
}

/** Marks count only on criteria, and fenced commands only where a section on testing lists nothing else. */
function tidied(part: Part): Part {
  if (part.role === 'checks' && part.blocks.every(({ kind }) => kind === 'paragraph')) return part;
  const blocks = part.blocks.filter(isProse);
  return { ...part, blocks: holdsCriteria(part) ? blocks : blocks.map(unticked) };
}

/** An agent's quoted request says what the change is for, though its criteria are not the author's. */
function goalOfPrompt(path: string, prompt: string, { title = '', templates = [] }: PlanContext): string | null {
  const request = prompt
    .replace(/^ {0,3}> ?/gm, '')
    .replace(/<issue_title>.{0,300}|<\/?issue_\w+>|^\*This section details.*/gm, '');
  return goalOf(outline(ownWords(path, shownText(path, request).text, templates).blocks.filter(isProse)), title);
}

function read(path: string, text: string, context: PlanContext): WrittenPlan {
  const page = shownText(path, text);
  const written = ownWords(path, page.text, context.templates ?? []);
  const own = { ...written, blocks: written.blocks.filter(isProse).map(unticked) };
  const sections = outline(written.blocks);
  const parts = [...frontMatterParts(own), ...sections.map(tidied)];
  const plan = parts.map((part) => ({ ...part, blocks: part.blocks.filter((block) => !isAdmission(block.text)) }));

  const checks = readChecks(path, plan.filter(holdsCriteria));
  const files = readFiles(path, plan);
  const mode = readModeInProse(own);
  const steps = parts.filter((part) => !holdsCriteria(part)).flatMap(({ blocks }) => blocks);
  const goal = goalOf(plan, context.title ?? '') ?? (page.prompt ? goalOfPrompt(path, page.prompt, context) : null);
  return {
    goal,
    declaredMode: mode.mode,
    criteria: checks.criteria,
    scope: files.scope,
    hasRisks: hasRisks([own]),
    ...behaviourIn([written.whole]),
    knownIssues: unique([...checks.unrun, ...parts.flatMap(admissionsIn)]),
    boxes: boxesIn(steps),
    claims: checks.claims,
    passages: goal || checks.criteria.length > 0 ? passagesIn(sections, written) : [],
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

// The plan of a change that has no task folder or plan file: its description, and the issues that this names.
import type { NamedIssue, Origin, PlanTexts } from '../../core/model/snapshot.ts';
import type { ChangeSource } from '../../core/model/source.ts';
import { DESCRIPTION, type PlanSource, type Task, type TaskNote } from '../../core/model/task.ts';
import { decodeFile } from '../../core/text/decode.ts';
import { type IssueReference, issuesNamedIn } from '../../formats/task/written/issue-references.ts';
import { describeCommits, readWrittenPlan } from '../../formats/task/written/read-plan.ts';
import { type PlanText, suppliesAnything, textTask } from '../../formats/task/written-task.ts';

export type IssueReader = (references: IssueReference[]) => Promise<NamedIssue[]>;

const TEMPLATE_FILES = ['', '.github/', 'docs/'].flatMap((folder) =>
  ['pull_request_template.md', 'PULL_REQUEST_TEMPLATE.md'].map((name) => folder + name),
);
const TEMPLATE_FOLDER = '.github/PULL_REQUEST_TEMPLATE';
const ISSUE_TEMPLATE_FOLDER = '.github/ISSUE_TEMPLATE';

export function isTemplate(path: string): boolean {
  return (
    TEMPLATE_FILES.includes(path) ||
    [TEMPLATE_FOLDER, ISSUE_TEMPLATE_FOLDER].some((folder) => path.startsWith(`${folder}/`))
  );
}

const OFFLINE = 'can be read only on GitHub';

const withoutGitHub: IssueReader = async (references) =>
  references.map(({ repository, number }) => ({
    name: `${repository ?? ''}#${number}`,
    fault: OFFLINE,
  }));

/** From the base, so that a change cannot turn its own template into its words. */
async function readTemplates({ read, trusted: revision }: ChangeSource, withIssues: boolean): Promise<string[]> {
  const { files, folders } = await read({
    files: TEMPLATE_FILES.map((path) => ({ revision, path })),
    folders: [TEMPLATE_FOLDER, ...(withIssues ? [ISSUE_TEMPLATE_FOLDER] : [])].map((path) => ({ revision, path })),
  });
  return [...files, ...folders.flatMap((folder) => [...folder.files.values()])].flatMap((file) => {
    const text = file && decodeFile(file);
    return text?.ok ? text.value : [];
  });
}

export function describedBy({ title, body, commits, described }: Origin): { title: string; text: string } {
  if (described || body)
    return { title: title || describeCommits(commits.slice(-1).map(({ message }) => message)).title, text: body };
  const standIn = describeCommits(commits.map(({ message }) => message).reverse());
  return { title: title || standIn.title, text: standIn.text };
}

/** null if the policy takes no plan from either. */
export async function gatherPlanTexts(
  { source, origin, readIssues = withoutGitHub }: { source: ChangeSource; origin: Origin; readIssues?: IssueReader },
  sources: ReadonlySet<PlanSource>,
): Promise<PlanTexts | null> {
  if (!sources.has('description') && !sources.has('issue')) return null;
  const { title, text } = describedBy(origin);
  const references = sources.has('issue') ? issuesNamedIn(text) : [];
  const [issues, templates] = await Promise.all([readIssues(references), readTemplates(source, references.length > 0)]);
  return { title, description: sources.has('description') ? text : null, issues, templates };
}

function issueNote(name: string, fault: string): TaskNote {
  const fix =
    fault === OFFLINE
      ? 'The gate will read it there. To see that result, push and run `warrant check --pr NUMBER`.'
      : 'If the plan is there, name an open issue of this repository, or copy the plan into the description.';
  return { code: 'issue_not_used', cause: `${name} ${fault}, so it supplies nothing to the plan.`, fix };
}

/** `goal` stands in for the description's own. */
export function readTextPlan(texts: PlanTexts, goal?: string): { task: Task | null; notes: TaskNote[] } {
  const { title, description, issues, templates } = texts;
  const parts: PlanText[] = [];
  const notes: TaskNote[] = [];
  for (const issue of issues) {
    const plan = 'text' in issue ? readWrittenPlan(issue.name, issue.text, { templates }) : null;
    if ('fault' in issue) notes.push(issueNote(issue.name, issue.fault));
    else if (plan && suppliesAnything(plan))
      parts.push({ path: issue.name, source: 'issue', plan, labelled: issue.labelled });
    else notes.push(issueNote(issue.name, 'is empty, or only a template'));
  }
  if (description !== null) {
    const plan = readWrittenPlan(DESCRIPTION, description, { title, templates });
    parts.push({ path: DESCRIPTION, source: 'description', plan: { ...plan, goal: goal || plan.goal } });
  }
  return { task: textTask(parts), notes };
}

/** What a description admits, for a change whose plan is elsewhere. It is shown, and decides nothing. */
export function admissionsOf({ title, description, templates }: PlanTexts): string[] {
  const { knownIssues, claims } = readWrittenPlan(DESCRIPTION, description ?? '', { title, templates });
  return [...knownIssues, ...claims.flatMap(({ result, text }) => (result === 'fail' ? text : []))];
}

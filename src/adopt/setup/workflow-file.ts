import { parseDocument, type Scalar, type YAMLMap, type YAMLSeq } from 'yaml';
import { OWN_WORKFLOWS } from '../../core/model/own-files.ts';
import { ACTION_FOLDER } from '../../core/model/policy.ts';
import { unique } from '../../core/text/words.ts';
import { RELAY_WORKFLOW, WORKFLOW } from '../../generated/setup-files.ts';
import { openYaml, printWithinWidth } from './yaml-edit.ts';

export const WORKFLOW_PATH = OWN_WORKFLOWS.gate;
export const RELAY_PATH = OWN_WORKFLOWS.relay;
export const RELAY_NAME = String(parseDocument(RELAY_WORKFLOW).get('name'));

/** A copy of the Action in another repository. */
export interface HostedAction {
  /** OWNER/REPO@REF, as it was given. */
  given: string;
  /** The commit that REF stands for; null if that could not be learnt. */
  commit: string | null;
}

export interface WorkflowFacts {
  /** Patterns for the branches that pull requests go into. */
  bases: string[];
  ciNames: string[];
  /** Whether the policy takes a plan from an issue. */
  readsIssues: boolean;
  /** Without it, the copy in the repository. */
  action?: HostedAction;
}

export const CHECKOUT_PIN = 'actions/checkout@fbc6f3992d24b796d5a048ff273f7fcc4a7b6c09 # v5.1.0';

const CHECKOUT_STEP = `
uses: ${CHECKOUT_PIN}
with:
  ref: \${{ github.event.repository.default_branch }}
  sparse-checkout: ${ACTION_FOLDER}
  persist-credentials: false
`;

/** GitHub reads the names in a trigger's filter as patterns. */
export function literally(name: string): string {
  return name.replace(/[*?+[\]\\]|^!/g, '\\$&');
}

/** An example's comment that says where to save it has done its job. */
export function saved(example: string): string {
  return example.replace(/Save as \S+, and r/, 'R').replace(/^# Save as .*\n| Save as \S+\./, '');
}

export function usesOf({ given, commit }: HostedAction): { value: string; comment?: string } {
  const [repository, ref] = given.split('@');
  if (!commit)
    return { value: given, comment: ' zizmor: ignore[unpinned-uses] warrant init could not find its commit' };
  return commit === ref ? { value: given } : { value: `${repository}@${commit}`, comment: ` ${ref}` };
}

export function relayText(): string {
  return printWithinWidth(openYaml(saved(RELAY_WORKFLOW)));
}

export function workflowText({ bases, ciNames, readsIssues, action }: WorkflowFacts): string {
  const document = openYaml(saved(WORKFLOW));
  const setList = (field: string[], patterns: string[]): void =>
    document.setIn(field, document.createNode(unique(patterns), { flow: true }));
  setList(['on', 'workflow_run', 'workflows'], [...ciNames, RELAY_NAME].map(literally));
  setList(['on', 'push', 'branches'], bases);
  if (!readsIssues) document.deleteIn(['on', 'issues']);
  const steps = document.getIn(['jobs', 'gate', 'steps']) as YAMLSeq;
  const uses = (steps.items.at(-1) as YAMLMap).get('uses', true) as Scalar;
  Object.assign(uses, { comment: undefined }, action ? usesOf(action) : { value: `./${ACTION_FOLDER}` });
  if (!action) {
    steps.commentBefore = " Fetches Warrant's own copy from the default branch. Never check out the pull request here.";
    steps.items.unshift(parseDocument(CHECKOUT_STEP).contents);
  }
  return printWithinWidth(document);
}

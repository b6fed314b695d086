import { parseDocument, type Scalar, type YAMLMap, type YAMLSeq } from 'yaml';
import { unique } from '../../core/text/words.ts';
import { RELAY_WORKFLOW, WORKFLOW } from '../../generated/setup-files.ts';
import { ACTION_FOLDER } from './action-copy.ts';
import { openYaml, printWithinWidth } from './yaml-edit.ts';

export const WORKFLOW_PATH = '.github/workflows/warrant.yml';
export const RELAY_PATH = '.github/workflows/warrant-review-relay.yml';

export interface WorkflowFacts {
  defaultBranch: string;
  ciNames: string[];
  /** OWNER/REPO@REF; without it, the copy in the repository. */
  action?: string;
}

const CHECKOUT = {
  uses: 'actions/checkout@v5',
  with: {
    ref: `\${{ github.event.repository.default_branch }}`,
    'sparse-checkout': ACTION_FOLDER,
    'persist-credentials': false,
  },
};

/** GitHub reads the names in a trigger's filter as patterns. */
function literally(name: string): string {
  return name.replace(/[*?+[\]\\]|^!/g, '\\$&');
}

/** An example's comment that says where to save it has done its job. */
function saved(example: string): string {
  return example.replace(/Save as \S+, and r/, 'R').replace(/ Save as \S+\./, '');
}

export function relayText(): string {
  return printWithinWidth(openYaml(saved(RELAY_WORKFLOW)));
}

export function workflowText({ defaultBranch, ciNames, action }: WorkflowFacts): string {
  const document = openYaml(saved(WORKFLOW));
  const setList = (field: string[], names: string[]): void =>
    document.setIn(field, document.createNode(unique(names).map(literally), { flow: true }));
  setList(['on', 'workflow_run', 'workflows'], [...ciNames, String(parseDocument(RELAY_WORKFLOW).get('name'))]);
  setList(['on', 'push', 'branches'], [defaultBranch]);
  const steps = document.getIn(['jobs', 'gate', 'steps']) as YAMLSeq;
  const uses = (steps.items.at(-1) as YAMLMap).get('uses', true) as Scalar;
  Object.assign(uses, { value: action ?? `./${ACTION_FOLDER}`, comment: undefined });
  if (!action) {
    steps.commentBefore = " Fetches Warrant's own copy from the default branch. Never check out the pull request here.";
    steps.items.unshift(document.createNode(CHECKOUT));
  }
  return printWithinWidth(document);
}

import type { Policy } from '../../core/model/policy.ts';
import { WITNESS_ARTIFACT } from '../../core/model/witness.ts';
import { asText, listOf } from '../../core/text/words.ts';
import { exists, type Project } from '../setup/project.ts';
import {
  type Fields,
  fieldsOf,
  findWitnessJob,
  type GateJob,
  stepsIn,
  type Workflow,
  wordsOf,
} from '../setup/workflows.ts';
import { type DoctorFinding, note, problem } from './finding.ts';
import { ADD_WITNESS, placeOf } from './witness-policy.ts';
import { missingAction, placeIn, skippingFilters } from './workflow.ts';

const PUSH_TYPES = ['opened', 'synchronize'];
/** On these, a workflow has the base's secrets and cache, even for a fork's code. */
const PRIVILEGED_EVENTS = ['pull_request_target', 'workflow_run'];

function triggerFindings(workflow: Workflow, branch: string): DoctorFinding[] {
  const fault = (field: string[], cause: string, fix: string): DoctorFinding =>
    problem('witness_trigger', { ...placeIn(workflow, 'on', ...field), cause, fix });
  const privileged = PRIVILEGED_EVENTS.filter((event) => workflow.on[event]).map((event) =>
    problem('witness_privileged', {
      ...placeIn(workflow, 'on', event),
      cause: `On \`${event}\`, a pull request's code would run with the repository's secrets.`,
      fix: 'Run the witness on `pull_request` alone.',
    }),
  );
  const filters = workflow.on.pull_request;
  if (!filters) {
    const cause = 'The witness does not run on `pull_request`, and the gate takes a record from no other event.';
    return [fault([], cause, 'Add `pull_request:` under `on`.'), ...privileged];
  }
  const unheard = PUSH_TYPES.filter((type) => !wordsOf(filters.types ?? PUSH_TYPES).includes(type));
  return [...skippingFilters(filters, branch), ...(unheard.length > 0 ? ['types'] : [])]
    .map((key) =>
      fault(
        ['pull_request', key],
        `The \`${key}\` filter leaves some changes to ${branch} without a witness.`,
        'Remove the filter.',
      ),
    )
    .concat(privileged);
}

function tokenFindings({ workflow, job }: GateJob): DoctorFinding[] {
  const given = job.fields.permissions ?? workflow.permissions;
  const writable = Object.keys(fieldsOf(given)).filter((scope) => fieldsOf(given)[scope] === 'write');
  if (given && given !== 'write-all' && writable.length === 0) return [];
  const rights = given ? `may write ${listOf(writable, 9) || 'everything'}` : "has the repository's default rights";
  return [
    problem('witness_privileged', {
      ...placeIn(workflow, ...(job.fields.permissions ? ['jobs', job.id] : []), 'permissions'),
      cause: `The witness runs a pull request's code, with a token that ${rights}.`,
      fix: 'Set `permissions: { contents: read }`.',
    }),
  ];
}

function stepFindings({ workflow, job }: GateJob): DoctorFinding[] {
  const inputsOf = (action: string): Fields[] =>
    stepsIn(job)
      .filter(({ uses }) => asText(uses).toLowerCase().startsWith(`${action}@`))
      .map((step) => fieldsOf(step.with));
  const checkouts = inputsOf('actions/checkout');
  const needs: [boolean, string, string][] = [
    [
      checkouts.some((inputs) => asText(inputs['fetch-depth']) === '0'),
      'does not check out the full history, so it cannot find the merge base',
      'Give actions/checkout `fetch-depth: 0`.',
    ],
    [
      checkouts.some(({ ref }) => asText(ref).includes('pull_request.head.sha')),
      "does not check out the pull request's head, so its record would be about another commit",
      `Give actions/checkout \`ref: \${{ github.event.pull_request.head.sha }}\`.`,
    ],
    [
      inputsOf('actions/upload-artifact').some(({ name }) => name === WITNESS_ARTIFACT),
      `uploads no artifact \`${WITNESS_ARTIFACT}\`, so the gate gets no record`,
      "Add the last step of Warrant's examples/warrant-witness.yml.",
    ],
  ];
  return needs.flatMap(([isMet, cause, fix]) =>
    isMet
      ? []
      : problem('witness_steps', { ...placeIn(workflow, 'jobs', job.id), cause: `The witness ${cause}.`, fix }),
  );
}

function unnamed(policy: Policy, workflows: Workflow[]): DoctorFinding[] {
  return workflows
    .filter((workflow) => workflow.path !== policy.witness?.workflow && findWitnessJob(workflow))
    .map(({ path }) =>
      note('witness_unnamed', {
        path,
        cause: 'This workflow runs a witness that the policy does not name, so the gate never reads its record.',
        fix: `Put \`witness: { workflow: ${path} }\` in the policy, or delete the workflow.`,
      }),
    );
}

function ofNamed(path: string, policy: Policy, workflows: Workflow[], project: Project): DoctorFinding[] {
  const workflow = workflows.find((each) => each.path === path);
  if (!workflow) {
    // One that cannot be read is reported as that.
    if (exists(project, path)) return [];
    const cause = `The policy names the witness ${path}, and there is no such file.`;
    const fix = `${ADD_WITNESS} to write it, or correct the path.`;
    return [problem('witness_missing', { ...placeOf(policy, 'witness', 'workflow'), cause, fix })];
  }
  const witness = findWitnessJob(workflow);
  if (!witness) {
    const cause = "No step runs Warrant's Action with `job: witness`, so there is no record.";
    const fix = "Copy the steps of Warrant's examples/warrant-witness.yml.";
    return [problem('witness_steps', { ...placeIn(workflow, 'jobs'), cause, fix })];
  }
  return [
    ...triggerFindings(workflow, project.defaultBranch),
    ...tokenFindings(witness),
    ...stepFindings(witness),
    ...missingAction(witness, project),
  ];
}

export function witnessWorkflowFindings(policy: Policy, workflows: Workflow[], project: Project): DoctorFinding[] {
  const path = policy.witness?.workflow;
  return [...(path ? ofNamed(path, policy, workflows, project) : []), ...unnamed(policy, workflows)];
}

import { parseDocument } from 'yaml';
import { COPY_FILES } from '../../core/model/own-files.ts';
import { ACTION_FOLDER, POLICY_PATH, type Policy } from '../../core/model/policy.ts';
import { listOf } from '../../core/text/words.ts';
import { VERSION } from '../../generated/version.ts';
import { readCopy } from '../setup/action-copy.ts';
import { agentsPath } from '../setup/file-plan.ts';
import { type Project, peek } from '../setup/project.ts';
import { isEarlier, isNewer } from '../setup/versions.ts';
import { fieldsOf, runsCopy, type Workflow, warrantJobs } from '../setup/workflows.ts';
import { blockRenewal, workflowRenewal } from '../upgrade/renewals.ts';
import { type DoctorFinding, note, problem } from './finding.ts';

const UPGRADE = 'Run `warrant upgrade`.';
/** Warrant 0.1.0 refuses a policy with any other. */
const FIRST_KEYS =
  `version enforcement require_plan task_roots brains maids self_approval settle_seconds delay_hours labels
  signers require_signature default_floors floors size_ignore modes checks paired exempt canonical banned_words
  verification_profiles maid_registry intent_maid_routes`.split(/\s+/);

function copyFindings(project: Project): DoctorFinding[] {
  const copy = readCopy((each) => peek(project, each));
  const path = COPY_FILES.manifest;
  if (!copy?.version) return [];
  const from = `The copy of the Action is from Warrant ${copy.version}, and this command is ${VERSION}.`;
  if (isNewer(copy.version))
    return [note('newer_copy', { path, cause: `${from} They can judge differently.`, fix: 'Install that version.' })];
  if (!isEarlier(copy.version)) return [];
  const fix = copy.isEdited ? `It was edited, so delete ${ACTION_FOLDER}, then run \`warrant upgrade\`.` : UPGRADE;
  const keys = Object.keys(fieldsOf(parseDocument(peek(project, POLICY_PATH)).toJS()));
  const unknown = copy.isFirst ? keys.filter((key) => !FIRST_KEYS.includes(key)) : [];
  if (unknown.length === 0) return [note('old_copy', { path, cause: from, fix })];
  const cause = `${from} It refuses the policy, for ${listOf(unknown.map((key) => `\`${key}\``))}, and so blocks every pull request.`;
  return [problem('old_copy', { path, cause, fix: `Take that out until a new copy is merged. ${fix}` })];
}

/** What `warrant upgrade` would renew. */
export function outdatedFindings(project: Project, workflows: Workflow[], policy: Policy): DoctorFinding[] {
  const flows = Object.keys(workflowRenewal(project, workflows, policy, []).files);
  const present = flows.filter((path) => workflows.some((workflow) => workflow.path === path));
  const block = peek(project, agentsPath(project)) ? blockRenewal(project, policy) : { files: {}, kept: [] };
  const ofBlock = "Warrant's block was written for another release or policy, so agents follow the wrong steps.";
  return [
    ...(warrantJobs(workflows).some(runsCopy) ? copyFindings(project) : []),
    ...present.map((path) =>
      note('old_workflow', { path, cause: 'The workflow was written for an earlier release or policy.', fix: UPGRADE }),
    ),
    ...Object.keys(block.files).map((path) => note('old_block', { path, cause: ofBlock, fix: UPGRADE })),
    ...block.kept.map((each) => note('old_block', each)),
  ];
}

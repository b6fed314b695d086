// The workflows of a repository whose result the App publishes: none, unless a witness is asked for.
import { ACTION_FOLDER, type Policy } from '../../core/model/policy.ts';
import { shellWord } from '../../core/text/words.ts';
import { exists, type Project } from './project.ts';
import type { ToolchainStep } from './runners/toolchain.ts';
import { RELAY_PATH, workflowText } from './workflow-file.ts';
import { parsed, type WorkflowPlan, type WorkflowRequest, withFiles, witnessFiles } from './workflow-plan.ts';
import { findGateJob, findScheduledJob, findWitnessJob, type GateJob, runsCopy, type Workflow } from './workflows.ts';

/** The witness runs the Action that a new gate's workflow would. */
function witnessAlone(project: Project, path: string, tools: ToolchainStep[], { action }: WorkflowRequest): string[][] {
  const gateText = workflowText({ bases: [], ciNames: [], readsIssues: false, action });
  const gate = findGateJob([parsed('', gateText)]) as GateJob;
  return Object.entries(witnessFiles(project, path, gate, gateText, tools)).filter(([each]) => each === path);
}

/** What to do about workflows that would publish `warrant` beside the App; null if there are none. */
export function howToRetireAction(project: Project, workflows: Workflow[]): string | null {
  const jobs = [findGateJob(workflows), findScheduledJob(workflows)].flatMap((job) =>
    job && !job.filesOnly ? job : [],
  );
  if (jobs.length === 0) return null;
  const shared = jobs.find(({ workflow }) => workflow.jobs.length > 1);
  if (shared) return `Remove the job \`${shared.job.id}\` from ${shared.workflow.path}.`;
  const copyStays = workflows.map(findWitnessJob).some((witness) => witness && runsCopy(witness));
  const paths = [...jobs.map(({ workflow }) => workflow.path), RELAY_PATH, ...(copyStays ? [] : [ACTION_FOLDER])];
  return `Remove the Action: git rm -r ${paths
    .filter((path) => exists(project, path))
    .map(shellWord)
    .join(' ')}`;
}

/** `toolchain` is null where no witness is to be set up. */
export function planForApp(
  project: Project,
  present: Workflow[],
  policy: Policy,
  request: WorkflowRequest,
  toolchain: ToolchainStep[] | null,
): WorkflowPlan {
  const path = policy.witness?.workflow;
  const files = Object.fromEntries(path && toolchain ? witnessAlone(project, path, toolchain, request) : []);
  const retire = howToRetireAction(project, present);
  const twice = 'A workflow publishes `warrant` too, so a pull request gets two reports, and both must pass.';
  return {
    files,
    workflows: withFiles(present, files),
    gate: null,
    warnings: retire ? [`${twice} Wait until the branch's rule names the App. ${retire}`] : [],
  };
}

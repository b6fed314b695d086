import { type Policy, planSourcesOf } from '../../core/model/policy.ts';
import { orThrow, WarrantError } from '../../core/model/problem.ts';
import { basePatterns } from './base-branches.ts';
import { hasStockCondition, renewedGate, renewedRelay } from './earlier-workflows.ts';
import { configuredFormatters, unformattedYaml } from './formatters.ts';
import { exists, type Project, peek, readText } from './project.ts';
import type { ToolchainStep } from './runners/toolchain.ts';
import { HOURLY, SCHEDULE_PATH, scheduleText, withoutSchedule } from './schedule-file.ts';
import { hearing, WITNESS_NAME, witnessText } from './witness-file.ts';
import {
  type HostedAction,
  RELAY_PATH,
  relayText,
  usesOf,
  WORKFLOW_PATH,
  type WorkflowFacts,
  workflowText,
} from './workflow-file.ts';
import {
  ciWorkflows,
  findGateJob,
  findScheduledJob,
  findWitnessJob,
  type GateJob,
  hears,
  parseWorkflow,
  type Workflow,
  workflowsToHear,
} from './workflows.ts';
import { hasAliases } from './yaml-edit.ts';

export interface WorkflowRequest {
  action?: HostedAction;
  /** The branches that the latest pull requests went into. */
  recentBases: string[];
}

export type Texts = Record<string, string>;

export interface WorkflowPlan {
  files: Texts;
  /** These two are as they will be once the files are written. */
  workflows: Workflow[];
  /** null where the App publishes the result. */
  gate: GateJob | null;
  warnings: string[];
}

export function parsed(path: string, text: string): Workflow {
  const workflow = parseWorkflow(path, text);
  if (Array.isArray(workflow)) throw new WarrantError(workflow);
  return workflow;
}

function newFiles(project: Project, facts: WorkflowFacts, policy: Policy): Texts {
  if (exists(project, WORKFLOW_PATH)) {
    parsed(WORKFLOW_PATH, orThrow(readText(project, WORKFLOW_PATH)) ?? '');
    const cause = 'A workflow of this name exists, and does not run Warrant on pull requests.';
    throw new WarrantError({ path: WORKFLOW_PATH, cause, fix: 'Rename or delete it, then run this again.' });
  }
  const gateText = workflowText(facts);
  const gate = findGateJob([parsed(WORKFLOW_PATH, gateText)]) as GateJob;
  const texts = {
    [WORKFLOW_PATH]: gateText,
    [RELAY_PATH]: relayText(),
    [SCHEDULE_PATH]: scheduleText({ gate, gateText, policy, keeps: { times: false, condition: false } }),
  };
  const formatters = configuredFormatters(project);
  const missing = Object.entries(texts).filter(([path]) => !exists(project, path));
  return Object.fromEntries(missing.map(([path, text]) => [path, unformattedYaml(text, formatters)]));
}

/** Nothing, where another job may need the schedule or a part of the file may lean on another. `doctor` says so. */
export function movedSchedule(
  project: Project,
  gate: GateJob,
  facts: WorkflowFacts,
  policy: Policy,
  all: Workflow[],
): Texts {
  const { path, on, crons, jobs } = gate.workflow;
  const gateText = peek(project, path);
  if (!on.schedule || jobs.length > 1 || hasAliases(gateText)) return {};
  const hasRemark = /^ *schedule:.*(?:\n *[-#].*)*/m.exec(gateText)?.[0].includes('#') === true;
  const keeps = { times: crons.join() !== HOURLY || hasRemark, condition: !hasStockCondition(gateText, facts) };
  const isScheduled = findScheduledJob(all) !== null;
  if (isScheduled ? keeps.times : exists(project, SCHEDULE_PATH)) return {};
  const renewed = renewedGate(gateText, facts, project.defaultBranch);
  const schedule = scheduleText({ gate, gateText: renewed, policy, keeps });
  const relay = peek(project, RELAY_PATH);
  return {
    [path]: withoutSchedule(renewed),
    ...(isScheduled ? {} : { [SCHEDULE_PATH]: unformattedYaml(schedule, configuredFormatters(project)) }),
    ...(renewedRelay(relay) === relay ? {} : { [RELAY_PATH]: renewedRelay(relay) }),
  };
}

function actionWarnings(existing: GateJob | null, action?: HostedAction): string[] {
  if (!action) return [];
  const { value } = usesOf(action);
  if (existing) {
    const advice = `${existing.workflow.path} runs Warrant already and keeps its Action. Put ${value} in its \`uses\` yourself.`;
    return [action.given, value].includes(existing.uses) ? [] : [advice];
  }
  const advice = `The commit of ${action.given} could not be looked up, so the workflows follow that ref wherever it moves. Put the commit's id in their \`uses\`.`;
  return action.commit ? [] : [advice];
}

/** The workflow that the policy names, if it is missing, and the gate's with an ear for it. */
export function witnessFiles(
  project: Project,
  path: string,
  gate: GateJob,
  gateText: string,
  tools: ToolchainStep[],
): Texts {
  if (exists(project, path)) {
    if (findWitnessJob(parsed(path, orThrow(readText(project, path)) ?? ''))) return {};
    const cause = 'A workflow of this name exists, and runs no witness.';
    throw new WarrantError({ path, cause, fix: 'Rename or delete it, or add --no-witness.' });
  }
  const isHeard = gate.filesOnly || hears(gate.workflow, WITNESS_NAME);
  return {
    [path]: unformattedYaml(witnessText(gate, gateText, tools), configuredFormatters(project)),
    ...(isHeard ? {} : { [gate.workflow.path]: hearing(gateText, WITNESS_NAME) }),
  };
}

export function withFiles(present: Workflow[], files: Texts): Workflow[] {
  return [
    ...Object.entries(files).map(([path, text]) => parsed(path, text)),
    ...present.filter(({ path }) => !(path in files)),
  ];
}

export function workflowFacts(
  project: Project,
  present: Workflow[],
  policy: Policy,
  { action, recentBases }: WorkflowRequest,
): WorkflowFacts {
  const bases = basePatterns(project, ciWorkflows(present), recentBases);
  const witnessPath = policy.witness?.workflow;
  const witnessName = present.find(({ path }) => path === witnessPath)?.name ?? WITNESS_NAME;
  const ciNames = [...workflowsToHear(present).map(({ name }) => name), ...(witnessPath ? [witnessName] : [])];
  return { bases, ciNames, readsIssues: planSourcesOf(policy).has('issue'), action };
}

/** `toolchain` is null where no witness is to be set up. */
export function planWorkflows(
  project: Project,
  present: Workflow[],
  policy: Policy,
  { action, recentBases }: WorkflowRequest,
  toolchain: ToolchainStep[] | null,
): WorkflowPlan {
  const existing = findGateJob(present);
  const witnessPath = policy.witness?.workflow;
  const facts = workflowFacts(project, present, policy, { action, recentBases });
  const files = existing ? movedSchedule(project, existing, facts, policy, present) : newFiles(project, facts, policy);
  const warnings = actionWarnings(existing, action);
  if (witnessPath && toolchain) {
    const gate = findGateJob(withFiles(present, files)) as GateJob;
    const gateText = files[gate.workflow.path] ?? peek(project, gate.workflow.path);
    Object.assign(files, witnessFiles(project, witnessPath, gate, gateText, toolchain));
    if (existing && witnessPath in files && !existing.uses.startsWith('./'))
      warnings.push(`${witnessPath} runs ${existing.uses}, as the gate does. That version must know \`job: witness\`.`);
  }
  const workflows = withFiles(present, files);
  return { files, workflows, gate: findGateJob(workflows) as GateJob, warnings };
}

// The workflows and the block as this release would have them. `upgrade` writes these, and `doctor` reports them.
import type { Policy } from '../../core/model/policy.ts';
import { orThrow, type Problem } from '../../core/model/problem.ts';
import { VERSION } from '../../generated/version.ts';
import { type RenewedBlock, renewedBlock } from '../setup/agents-file.ts';
import {
  hasStockCondition,
  hearingIssues,
  isEarlierGate,
  renewedGate,
  renewedRelay,
} from '../setup/earlier-workflows.ts';
import { agentsPath } from '../setup/file-plan.ts';
import { configuredFormatters } from '../setup/formatters.ts';
import { type Project, peek, readText } from '../setup/project.ts';
import { RELAY_PATH } from '../setup/workflow-file.ts';
import { movedSchedule, workflowFacts } from '../setup/workflow-plan.ts';
import { findGateJob, type Workflow } from '../setup/workflows.ts';

export interface Renewal {
  /** Only those that change. */
  files: Record<string, string>;
  /** What is not current, and stays because people edited it. */
  kept: Problem[];
}

const AFRESH =
  "For the current text, delete the block and run `warrant init`. Lines of yours below Warrant's text survive every upgrade.";

const KEPT_BLOCKS: Record<NonNullable<RenewedBlock['kept']>, Problem> = {
  edited: { cause: "Warrant's text in the block was edited, so it stays, though it is out of date.", fix: AFRESH },
  unclosed: { cause: "Warrant's block has no end, so it stays.", fix: 'Put `<!-- warrant:end -->` after it.' },
  newer: { cause: `The block is from a newer Warrant than this one, ${VERSION}.`, fix: 'Install that version.' },
};

export function blockRenewal(project: Project, policy: Policy): Renewal & { isNewer: boolean } {
  const path = agentsPath(project);
  const existing = orThrow(readText(project, path)) ?? '';
  const { text, kept } = renewedBlock(existing, policy, configuredFormatters(project));
  return {
    files: text === existing ? {} : { [path]: text },
    kept: kept ? [{ path, ...KEPT_BLOCKS[kept] }] : [],
    isNewer: kept === 'newer',
  };
}

export function workflowRenewal(project: Project, present: Workflow[], policy: Policy, recentBases: string[]): Renewal {
  const gate = findGateJob(present);
  if (!gate) return { files: {}, kept: [] };
  const { path } = gate.workflow;
  const [text, facts] = [peek(project, path), workflowFacts(project, present, policy, { recentBases })];
  const isEarlier = isEarlierGate(text);
  // A workflow's `if` and triggers may be there for its other jobs too.
  const isShared = gate.workflow.jobs.length > 1;
  const renewed = isEarlier && !isShared ? renewedGate(text, facts, project.defaultBranch) : text;
  const files = {
    [path]: isShared || gate.filesOnly ? renewed : hearingIssues(renewed, facts),
    [RELAY_PATH]: renewedRelay(peek(project, RELAY_PATH)),
    ...movedSchedule(project, gate, facts, policy, present),
  };
  const cause = isShared
    ? 'The workflow has another job, which new triggers would start too, so it stays.'
    : "The job's `if` is your own, so it stays, and no trigger for CI outside GitHub Actions is added.";
  const fix = "Compare it with Warrant's examples/warrant.yml; `warrant doctor` lists the triggers that it lacks.";
  return {
    files: Object.fromEntries(Object.entries(files).filter(([each, content]) => content !== peek(project, each))),
    kept: isEarlier && (isShared || !hasStockCondition(text, facts)) ? [{ path, cause, fix }] : [],
  };
}

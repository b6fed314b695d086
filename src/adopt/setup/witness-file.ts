// The witness's workflow, and the gate's ear for it.
import { type Document, isNode, isSeq, parseDocument, type Scalar, type YAMLMap, type YAMLSeq } from 'yaml';
import { WITNESS_WORKFLOW_TEXT } from '../../generated/setup-files.ts';
import type { ToolchainStep } from './runners/toolchain.ts';
import { literally, saved } from './workflow-file.ts';
import type { GateJob } from './workflows.ts';
import { openYaml, printWithinWidth } from './yaml-edit.ts';

export const WITNESS_NAME = String(parseDocument(WITNESS_WORKFLOW_TEXT).get('name'));

function usesIn(steps: unknown, isWanted: (uses: string) => boolean): Scalar | undefined {
  const all = isSeq(steps) ? steps.items.map((step) => (step as YAMLMap).get?.('uses', true)) : [];
  return all.find((uses) => uses && isWanted(String(uses.value)));
}

function stepNode(document: Document, step: ToolchainStep): YAMLMap {
  if ('run' in step) return document.createNode(step);
  const node = document.createNode({ uses: step.uses, with: step.with });
  (node.get('uses', true) as Scalar).comment = ` ${step.version}`;
  return node;
}

/** It runs the gate's own Action, so that the record is in the form that the gate reads. */
export function witnessText(gate: GateJob, gateText: string, toolchain: ToolchainStep[]): string {
  const document = openYaml(saved(WITNESS_WORKFLOW_TEXT));
  const steps = document.getIn(['jobs', 'witness', 'steps']) as YAMLSeq<YAMLMap>;
  const at = steps.items.findIndex((step) => step.getIn(['with', 'job']) === 'witness');
  const own = steps.items[at] as YAMLMap;
  const ofGate = usesIn(parseDocument(gateText).getIn(['jobs', gate.job.id, 'steps']), (uses) => uses === gate.uses);
  Object.assign(own.get('uses', true) as Scalar, { value: gate.uses, comment: ofGate?.comment });
  const tools = toolchain.map((step) => stepNode(document, step));
  if (tools[0]) {
    tools[0].commentBefore =
      " The tests' programs. Packages are installed by the `setup` steps of the policy's profile.";
    own.commentBefore = undefined;
  }
  steps.items.splice(at, 0, ...tools);
  return printWithinWidth(document);
}

/** The gate's workflow with one more name under `workflow_run`. Every other line stays, and so does an unusual list. */
export function hearing(gateText: string, name: string): string {
  const list = parseDocument(gateText).getIn(['on', 'workflow_run', 'workflows'], true);
  const last = isSeq(list) ? list.items.at(-1) : undefined;
  if (!isSeq(list) || list.anchor || !isNode(last) || !last.range) return gateText;
  const [start, end] = last.range;
  const written = /^[\w ]+$/.test(name) ? name : JSON.stringify(literally(name));
  if (list.flow) return `${gateText.slice(0, end)}, ${written}${gateText.slice(end)}`;
  const lineStart = gateText.lastIndexOf('\n', start) + 1;
  return `${gateText.slice(0, start)}${written}\n${gateText.slice(lineStart)}`;
}

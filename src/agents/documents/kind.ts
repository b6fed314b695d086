import type { ContractRole } from '../../core/model/contract.ts';
import type { Mode } from '../../core/model/mode.ts';
import type { Policy } from '../../core/model/policy.ts';
import type { Problem } from '../../core/model/problem.ts';
import type { Task } from '../../core/model/task.ts';
import type { MaidDocument } from '../../generated/document.ts';
import type { ReportBlock } from '../../report/document.ts';
import type { Provenance } from '../../report/pipeline/execute.ts';
import type { Phase } from '../prompt/phases.ts';
import type { TaskDocuments } from '../prompt/task-documents.ts';

export type DocumentIntent = Exclude<keyof MaidDocument, 'reasoning_path' | 'conclusion' | 'obstructions'>;

export interface DocumentContext extends Provenance {
  task: Task;
  policy: Policy;
  /** The mode that the Maid was briefed for. */
  mode: Mode;
  /** From `readTaskDocuments`, as they were before the Maid ran. */
  documents?: TaskDocuments;
}

/** What Generation yields: a page of Markdown, or data that is stored as YAML. */
export type Draft = { title: string; blocks: ReportBlock[] } | { data: object };

/** One document intent. `Body` is what the Maid's answer holds under the intent's name. */
export interface DocumentKind<Body> {
  phase: Phase;
  role: Exclude<ContractRole, 'Executor'>;
  /** What it writes, inside the task folder. */
  file: string;
  /** Where the answer itself is kept too, for a later stage to read. */
  answerFile?: string;
  brief: string;
  /** Documents of the task folder that the assignment quotes. */
  reads: string[];
  /** Why no answer could be used, so that no Maid need be started. */
  blockers?(context: DocumentContext): Problem[];
  /** What the schema cannot check. */
  problems?(body: Body, context: DocumentContext): Problem[];
  generate(body: Body, context: DocumentContext): Draft;
  /** Whether the gate's own reader finds in the finished text what the Maid said. */
  misreadings?(text: string, body: Body, context: DocumentContext): Problem[];
}

import { formatBytes, LIMITS } from '../../core/model/limits.ts';
import { orThrow, type Parsed, problemsOf, stopOn, WarrantError } from '../../core/model/problem.ts';
import type { Obstruction } from '../../core/model/verdict.ts';
import { validated } from '../../core/text/data-file.ts';
import type { MaidDocument } from '../../generated/document.ts';
import { validate } from '../../generated/document.validate.js';
import type { ExecutionResult } from '../../report/pipeline/execute.ts';
import type { TaskDocuments } from '../prompt/task-documents.ts';
import { quoted } from '../prompt/template.ts';
import { answerSchema } from './answer-schema.ts';
import { notes, section } from './blocks.ts';
import { ANSWER, findJson } from './find-json.ts';
import type { DocumentContext, DocumentIntent, DocumentKind, Draft } from './kind.ts';
import { design, select } from './kinds/candidates.ts';
import { writeContract } from './kinds/contract.ts';
import { handoff } from './kinds/handoff.ts';
import { plan } from './kinds/plan.ts';
import { bindContext, classify, evaluate, observe, review } from './kinds/reports.ts';
import { runPipeline } from './pipeline.ts';

export type { DocumentContext, DocumentIntent };

type Registry = { [Intent in DocumentIntent]: DocumentKind<NonNullable<MaidDocument[Intent]>> };

/** One line an intent. */
export const DOCUMENT_INTENTS: Registry = {
  classify,
  plan,
  review,
  handoff,
  'bind-context': bindContext,
  'write-contract': writeContract,
  design,
  select,
  observe,
  evaluate,
};

function isDocumentIntent(name: string): name is DocumentIntent {
  return Object.hasOwn(DOCUMENT_INTENTS, name);
}

export interface DocumentBrief {
  /** For `assemblePrompt`. */
  assignment: string;
  /** To be written to `schemaPath`, where the Maid can read it. */
  schema: object;
}

export function documentBrief(
  intent: DocumentIntent,
  schemaPath: string,
  documents: TaskDocuments = {},
): DocumentBrief {
  const { role, brief, reads } = DOCUMENT_INTENTS[intent];
  const form =
    `Change no file: Warrant writes the document from your answer. Answer with one JSON object that is valid against ` +
    `the schema in ${schemaPath}. Give your steps as \`reasoning_path\`, and either \`"conclusion": "completed"\` with ` +
    `the content under \`"${intent}"\`, or \`"conclusion": "obstructed"\` with \`obstructions\`.`;
  const sources = reads.flatMap((name) => (documents[name]?.trim() ? [quoted(name, documents[name])] : []));
  return { assignment: [`You are the ${role}. ${brief}`, form, ...sources].join('\n\n'), schema: answerSchema(intent) };
}

export interface RenderedDocument {
  /** By path inside the task folder. Empty when the Maid raised obstructions. */
  files: Record<string, string>;
  result: ExecutionResult;
  obstructions: Obstruction[];
}

function refuse(cause: string, fix: string): never {
  throw new WarrantError({ path: ANSWER, cause, fix });
}

function renderObstructions(intent: DocumentIntent, answer: MaidDocument, context: DocumentContext): RenderedDocument {
  const { obstructions: raised = [] } = answer;
  if (raised.length === 0) refuse('It is `obstructed`, and has no `obstructions`.', 'Say what stands in the way.');
  const draft = (): Draft => ({
    title: 'Obstructed',
    blocks: [
      ...section('Reasons', notes(raised.map(({ reason }) => reason))),
      ...section('Decisions needed', notes(raised.map((each) => each.next_needed_decision))),
    ],
  });
  const fixed = { gate: 'contract', code: 'raised_by_maid', owner: 'brain', status: 'fail' } as const;
  const obstructions = raised.map((each) => ({ ...fixed, paths: [], ...each }));
  return { files: {}, result: runPipeline(intent, answer, draft, context).result, obstructions };
}

function render(intent: DocumentIntent, output: string, context: DocumentContext): RenderedDocument {
  const kind: DocumentKind<unknown> = DOCUMENT_INTENTS[intent];
  stopOn(kind.blockers?.(context));
  const answer = orThrow(validated(ANSWER, findJson(output), validate)).data;
  const other = Object.keys(answer).find((key) => key !== intent && isDocumentIntent(key));
  if (other) refuse(`It has \`${other}\`, and the intent is \`${intent}\`.`, `Give \`${intent}\` only.`);
  if (answer.conclusion === 'obstructed' || answer.obstructions?.length)
    return renderObstructions(intent, answer, context);
  const body = answer[intent] ?? refuse(`\`${intent}\` is missing.`, 'Add it.');
  stopOn(kind.problems?.(body, context));
  const { text, result } = runPipeline(intent, answer, (valid) => kind.generate(valid[intent], context), context);
  const files = { [kind.file]: text };
  if (kind.answerFile) files[kind.answerFile] = `${JSON.stringify(answer, null, 2)}\n`;
  if (Object.values(files).some((each) => new TextEncoder().encode(each).length > LIMITS.documentBytes)) {
    refuse(`The document would be over the limit of ${formatBytes(LIMITS.documentBytes)}.`, 'Say it more briefly.');
  }
  stopOn(kind.misreadings?.(text, body, context));
  return { files, result, obstructions: [] };
}

/** Turns a Maid's output into files. Where it gives problems instead, they are worded for the Maid's next attempt. */
export function renderDocument(
  intent: DocumentIntent,
  output: string,
  context: DocumentContext,
): Parsed<RenderedDocument> {
  try {
    return { ok: true, value: render(intent, output, context) };
  } catch (error) {
    return { ok: false, problems: problemsOf(error) };
  }
}

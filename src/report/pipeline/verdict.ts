import type { Verdict } from '../../core/model/verdict.ts';
import { validate } from '../../generated/verdict.validate.js';
import { factsOf, type ReportDocument } from '../document.ts';
import { factsOfJson, type JsonDraft, polishJson } from '../formats/json.ts';
import { type PolishOptions, polishDocument } from '../polish.ts';
import { verdictDocument } from '../verdict/document.ts';
import { type ArtifactKind, type ExecutionResult, execute } from './execute.ts';

export type ReportFormat = PolishOptions['format'] | 'json';
export type ReportOptions = Omit<PolishOptions, 'format'> & { format: ReportFormat };

const FOR_PEOPLE: ArtifactKind<Verdict, ReportDocument, PolishOptions> = {
  name: 'verdict',
  validate,
  generate: (verdict: Verdict, { format }: PolishOptions): ReportDocument =>
    verdictDocument(verdict, { terminal: format === 'text' }),
  polish: polishDocument,
  facts: factsOf,
};

const FOR_PROGRAMS: ArtifactKind<Verdict, JsonDraft, ReportOptions> = {
  name: 'verdict',
  validate,
  generate: (verdict: Verdict): JsonDraft => ({ json: JSON.stringify(verdict, null, 2) }),
  polish: polishJson,
  facts: factsOfJson,
};

export function reportVerdict(verdict: Verdict, options: ReportOptions): { text: string; result: ExecutionResult } {
  const { format } = options;
  const { text, result } =
    format === 'json' ? execute(FOR_PROGRAMS, verdict, options) : execute(FOR_PEOPLE, verdict, { ...options, format });
  return { text, result };
}

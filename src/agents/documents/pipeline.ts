import { stringify } from 'yaml';
import type { MaidDocument } from '../../generated/document.ts';
import { validate } from '../../generated/document.validate.js';
import { type Fact, factsOf } from '../../report/document.ts';
import { type Execution, execute, type Polished } from '../../report/pipeline/execute.ts';
import { polishDocument } from '../../report/polish.ts';
import type { DocumentContext, DocumentIntent, Draft } from './kind.ts';

/** Data is for programs to enforce, so all of it is fact and none is masked. */
function polish(draft: Draft, { bannedWords }: { bannedWords: string[] }): Polished<Draft> {
  if ('data' in draft) return { draft, text: stringify(draft.data, { lineWidth: 0 }), shortened: false };
  const page = polishDocument(draft, { format: 'markdown', bannedWords });
  return { ...page, draft: { ...draft, ...page.draft }, text: `# ${draft.title}\n\n${page.text}` };
}

function facts(draft: Draft): Fact[] {
  return 'data' in draft ? [{ role: 'id', value: JSON.stringify(draft.data) }] : factsOf(draft);
}

/** Structure, Generation and Polish, as for a verdict. */
export function runPipeline(
  intent: DocumentIntent,
  answer: MaidDocument,
  generate: (answer: MaidDocument) => Draft,
  context: DocumentContext,
): Execution<MaidDocument> {
  const options = { bannedWords: context.policy.banned_words };
  return execute({ name: intent, validate, generate, polish, facts }, answer, options, context);
}

import { CONTRACT_SCHEMA, DOCUMENT_SCHEMA } from '../../generated/answer-schemas.ts';
import type { DocumentIntent } from './kind.ts';

/** The part of the schema that one intent's answer can use. */
export function answerSchema(intent: DocumentIntent): object {
  const { definitions, properties: all, ...head } = DOCUMENT_SCHEMA;
  const { reasoning_path, conclusion, obstructions } = all;
  const { $schema: _dialect, definitions: ofContract, ...contract } = CONTRACT_SCHEMA;
  const body = intent === 'write-contract' ? contract : all[intent];
  const properties = { reasoning_path, conclusion, obstructions, [intent]: body };
  const known: Record<string, object> = { ...definitions, ...ofContract };
  const used: Record<string, object | undefined> = {};
  const collect = (part: unknown): void => {
    for (const [, name = ''] of JSON.stringify(part).matchAll(/"#\/definitions\/(\w+)"/g)) {
      if (Object.hasOwn(used, name)) continue;
      used[name] = known[name];
      collect(known[name]);
    }
  };
  collect(properties);
  return { ...head, properties, definitions: used };
}

import { formatBytes, LIMITS } from '../../core/model/limits.ts';
import { type Parsed, refused } from '../../core/model/problem.ts';
import type { DataFile } from '../../core/text/data-file.ts';
import { parseJson } from '../../core/text/json.ts';

export const ANSWER = "the Maid's answer";
const FIX = 'Answer with one JSON object, bare or in one code fence.';

/** An agent's messages may be joined without a line break, so a fence may open at the end of a line of chatter. */
function fencedBlocks(text: string): string[] {
  const blocks: string[][] = [];
  let isOpen = false;
  for (const line of text.split('\n')) {
    if (isOpen && /^\s*```/.test(line)) isOpen = false;
    else if (isOpen) blocks.at(-1)?.push(line);
    else if (/```[\w-]{0,20}$/.test(line.trimEnd())) {
      isOpen = true;
      blocks.push([]);
    }
  }
  return blocks.map((lines) => lines.join('\n').trim());
}

/** From the first line that opens an object to the end, past a banner such as `npm run` prints. */
function unfenced(text: string): string[] {
  const lines = text.split('\n');
  const first = lines.findIndex((line) => line.startsWith('{'));
  return first === -1 ? [] : [lines.slice(first).join('\n')];
}

/** The one JSON object in a Maid's output. Of two, neither is taken. */
export function findJson(output: string): Parsed<DataFile> {
  const fault = (cause: string): Parsed<never> => refused({ path: ANSWER, cause, fix: FIX });
  if (output.length > LIMITS.documentBytes)
    return fault(`It is over the limit of ${formatBytes(LIMITS.documentBytes)}.`);
  const text = output.trim();
  const fenced = text.startsWith('{') ? [] : fencedBlocks(text).filter((block) => block.startsWith('{'));
  const objects = fenced.length > 0 ? fenced : unfenced(text);
  const [only] = objects;
  if (only === undefined) return fault(text ? 'It holds no JSON object.' : 'It is empty.');
  return objects.length > 1 ? fault(`It holds ${objects.length} JSON objects.`) : parseJson(ANSWER, only);
}

import { createReadStream, statSync } from 'node:fs';
import { TextDecoder } from 'node:util';
import { formatBytes, LIMITS } from '../../core/model/limits.ts';
import { WarrantError } from '../../core/model/problem.ts';
import { shorten } from '../../core/text/words.ts';

const AS_UTF8 = 'Have the test runner write UTF-8.';

/** The bytes decide before the declaration does: a tool that converts a file leaves its declaration behind. */
function encodingOf(head: Buffer): string {
  const [first, second] = head;
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return 'utf-16be';
  const start = head.toString('latin1', 0, 200).trimStart();
  const declared = /^<\?xml[^>]*?encoding\s*=\s*["']([^"']+)["']/i.exec(start)?.[1];
  return declared && !/^utf-?16/i.test(declared) ? declared : 'utf-8';
}

function decoderFor(path: string, head: Buffer): TextDecoder {
  const encoding = encodingOf(head);
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    throw new WarrantError({ path, line: 1, cause: `The encoding ${shorten(encoding, 40)} is unknown.`, fix: AS_UTF8 });
  }
}

function checkSize(path: string, bytes: number): void {
  if (bytes <= LIMITS.junitBytes) return;
  const cause = `The report has ${bytes} bytes, over the limit of ${formatBytes(LIMITS.junitBytes)}.`;
  throw new WarrantError({ path, cause, fix: "Leave the tests' output out of it, or write several reports." });
}

/** An XML file's text in pieces, from its first character that is not blank. `path` is the name for messages. */
export async function* xmlText(file: string, path: string): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  let bytes = 0;
  try {
    checkSize(path, statSync(file).size);
    for await (const chunk of createReadStream(file) as AsyncIterable<Buffer>) {
      decoder ??= decoderFor(path, chunk);
      const text = decoder.decode(chunk, { stream: true });
      yield bytes === 0 ? text.trimStart() : text;
      bytes += chunk.length;
      checkSize(path, bytes);
    }
    yield decoder?.decode() ?? '';
  } catch (error) {
    if (error instanceof WarrantError) throw error;
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ERR_ENCODING_INVALID_ENCODED_DATA') {
      throw new WarrantError({ path, cause: `The report is not valid ${decoder?.encoding} text.`, fix: AS_UTF8 });
    }
    throw new WarrantError({ path, cause: `The report cannot be read (${code}).`, fix: 'Check its permissions.' });
  }
}

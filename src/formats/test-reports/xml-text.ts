import { createReadStream, statSync } from 'node:fs';
import { TextDecoder } from 'node:util';
import { getEncoding } from 'encoding-sniffer/sniffer';
import { formatBytes, LIMITS } from '../../core/model/limits.ts';
import { WarrantError } from '../../core/model/problem.ts';

export const AS_UTF8 = 'Have the test runner write UTF-8.';

// Room for the XML declaration alone: further on, the library would obey a <meta charset> in a test's output.
const DECLARATION = { defaultEncoding: 'utf-8', maxBytes: 100 };

function checkSize(path: string, bytes: number): void {
  if (bytes <= LIMITS.junitBytes) return;
  const cause = `The report is over the limit of ${formatBytes(LIMITS.junitBytes)}.`;
  throw new WarrantError({ path, cause, fix: "Leave the tests' output out of it, or write several reports." });
}

/** An XML file's text in pieces. `path` is the name for messages. */
export async function* xmlText(file: string, path: string): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  try {
    checkSize(path, statSync(file).size);
    const stream = createReadStream(file);
    for await (const chunk of stream) {
      checkSize(path, stream.bytesRead);
      decoder ??= new TextDecoder(getEncoding(chunk, DECLARATION), { fatal: true });
      yield decoder.decode(chunk, { stream: true });
    }
    yield decoder?.decode() ?? '';
  } catch (error) {
    if (error instanceof WarrantError) throw error;
    const { code } = error as NodeJS.ErrnoException;
    if (!code?.startsWith('ERR_ENCODING'))
      throw new WarrantError({ path, cause: `The report cannot be read (${code}).`, fix: 'Check its permissions.' });
    const cause = decoder ? `The report is not valid ${decoder.encoding} text.` : 'The encoding is unknown.';
    throw new WarrantError({ path, cause, fix: AS_UTF8 });
  }
}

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
      // Runners copy a test's output byte for byte, so a byte that is no text must not spoil the report.
      decoder ??= new TextDecoder(getEncoding(chunk, DECLARATION));
      yield decoder.decode(chunk, { stream: true });
    }
    yield decoder?.decode() ?? '';
  } catch (error) {
    if (error instanceof WarrantError) throw error;
    const { code } = error as NodeJS.ErrnoException;
    if (!code?.startsWith('ERR_ENCODING'))
      throw new WarrantError({ path, cause: `The report cannot be read (${code}).`, fix: 'Check its permissions.' });
    throw new WarrantError({ path, cause: 'The encoding is unknown.', fix: AS_UTF8 });
  }
}

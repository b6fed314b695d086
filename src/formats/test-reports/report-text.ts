import { closeSync, createReadStream, openSync, readSync, statSync } from 'node:fs';
import { TextDecoder } from 'node:util';
import { getEncoding } from 'encoding-sniffer/sniffer';
import { formatBytes, LIMITS } from '../../core/model/limits.ts';
import { WarrantError } from '../../core/model/problem.ts';
import { shorten } from '../../core/text/words.ts';

export const AS_UTF8 = 'Have the test runner write UTF-8.';
export const LET_IT_FINISH = 'Check that the test runner finishes, and that only it writes there.';

const START_BYTES = 64 * 1024;
const MOST_NAME_CHARACTERS = 1000;
// Room for the XML declaration alone: further on, the library would obey a <meta charset> in a test's output.
const DECLARATION = { defaultEncoding: 'utf-8', maxBytes: 100 };

/** Runners copy a test's output byte for byte, so a byte that is no text must not spoil the report. */
function decoderFor(start: Uint8Array): TextDecoder {
  return new TextDecoder(getEncoding(start, DECLARATION));
}

function checkSize(path: string, bytes: number): void {
  if (bytes <= LIMITS.reportBytes) return;
  const cause = `The report is over the limit of ${formatBytes(LIMITS.reportBytes)}.`;
  throw new WarrantError({ path, cause, fix: "Leave the tests' output out of it, or write several reports." });
}

function unreadable(path: string, error: unknown): WarrantError {
  if (error instanceof WarrantError) return error;
  const { code } = error as NodeJS.ErrnoException;
  if (code?.startsWith('ERR_ENCODING'))
    return new WarrantError({ path, cause: 'The encoding is unknown.', fix: AS_UTF8 });
  const fix = code === 'ENOENT' ? 'Have the step write it.' : 'Check its permissions.';
  return new WarrantError({ path, cause: `The report cannot be read (${code}).`, fix });
}

/** Enough of a report's text to tell its format. `path` is the name for messages. */
export function reportStart(file: string, path: string): string {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, 'r');
    const buffer = Buffer.alloc(START_BYTES);
    const bytes = buffer.subarray(0, readSync(descriptor, buffer));
    return decoderFor(bytes).decode(bytes).trimStart();
  } catch (error) {
    throw unreadable(path, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** A report's text in pieces. */
export async function* reportText(file: string, path: string): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  try {
    checkSize(path, statSync(file).size);
    const stream = createReadStream(file);
    for await (const chunk of stream) {
      checkSize(path, stream.bytesRead);
      decoder ??= decoderFor(chunk);
      yield decoder.decode(chunk, { stream: true });
    }
    yield decoder?.decode() ?? '';
  } catch (error) {
    throw unreadable(path, error);
  }
}

/** Gives each line that is not blank, trimmed, with its number. */
export async function eachLine(
  file: string,
  path: string,
  onLine: (text: string, line: number) => void,
): Promise<void> {
  let [rest, line] = ['', 0];
  const give = (text: string): void => {
    line += 1;
    if (text.trim()) onLine(text.trim(), line);
  };
  for await (const piece of reportText(file, path)) {
    const lines = piece.split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop() as string;
    lines.forEach(give);
  }
  give(rest);
}

/** A name of bounded length, from a value that may be anything. */
export function nameOf(value: unknown): string {
  return typeof value === 'string' ? shorten(value.trim(), MOST_NAME_CHARACTERS) : '';
}

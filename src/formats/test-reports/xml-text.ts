import { createReadStream, readFileSync, statSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { DecodeStream } from 'encoding-sniffer';
import { formatBytes, LIMITS } from '../../core/model/limits.ts';
import { WarrantError } from '../../core/model/problem.ts';
import { isGarbled } from '../../core/text/decode.ts';

export const AS_UTF8 = 'Have the test runner write UTF-8.';

// Room for the XML declaration alone: further on, the library would obey a <meta charset> in a test's output.
const DECODING = { defaultEncoding: 'utf-8', maxBytes: 100 };

function checkSize(path: string, bytes: number): void {
  if (bytes <= LIMITS.junitBytes) return;
  const cause = `The report has ${bytes} bytes, over the limit of ${formatBytes(LIMITS.junitBytes)}.`;
  throw new WarrantError({ path, cause, fix: "Leave the tests' output out of it, or write several reports." });
}

async function* bytesWithinLimit(file: string, path: string): AsyncGenerator<Buffer> {
  checkSize(path, statSync(file).size);
  const stream = createReadStream(file);
  for await (const chunk of stream) {
    checkSize(path, stream.bytesRead);
    yield chunk;
  }
}

/** Gives an XML file's text to `onText` in pieces. `path` is the name for messages. */
export async function streamXmlText(file: string, path: string, onText: (text: string) => void): Promise<void> {
  try {
    await pipeline(bytesWithinLimit(file, path), new DecodeStream(DECODING), async (texts: AsyncIterable<string>) => {
      let suspect = '';
      for await (const text of texts) {
        if (text.includes('\ufffd')) suspect = text;
        onText(text);
      }
      if (!suspect || !isGarbled(suspect, readFileSync(file))) return;
      const cause = 'The report is not valid utf-8 text, nor text in an encoding that it declares.';
      throw new WarrantError({ path, cause, fix: AS_UTF8 });
    });
  } catch (error) {
    if (error instanceof WarrantError) throw error;
    if (error instanceof RangeError) throw new WarrantError({ path, cause: 'The encoding is unknown.', fix: AS_UTF8 });
    const { code } = error as NodeJS.ErrnoException;
    throw new WarrantError({ path, cause: `The report cannot be read (${code}).`, fix: 'Check its permissions.' });
  }
}

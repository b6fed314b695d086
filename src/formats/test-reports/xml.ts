import { normalizeEncoding } from '@exodus/bytes/encoding-lite.js';
import { SaxesParser } from 'saxes';
import { LIMITS } from '../../core/model/limits.ts';
import { WarrantError } from '../../core/model/problem.ts';
import { tooDeep } from '../../core/text/data-file.ts';
import { shorten } from '../../core/text/words.ts';
import { AS_UTF8, LET_IT_FINISH, reportText } from './report-text.ts';

export type Attributes = Record<string, string>;

/** Tags come in lower case and without a namespace. */
export interface XmlReader {
  /** As in "This is not a JUnit report". */
  kind: string;
  roots: string[];
  /** Whether `close` is to be given this element's text. */
  wantsText?(tag: string, attributes: Attributes): boolean;
  open(tag: string, attributes: Attributes): void;
  close(tag: string, text: string): void;
}

const TEXT = ['text', 'cdata'] as const;
/** Runners copy colour codes from a test's output into the report, though XML forbids them. */
const HARMLESS_ERROR = /: (disallowed character|malformed character entity)\.$/;

function tagOf(name: string): string {
  return name.slice(name.indexOf(':') + 1).toLowerCase();
}

/** The root's tag, if this is the start of an XML file. */
export function rootOf(start: string): string | undefined {
  if (!start.startsWith('<')) return undefined;
  return tagOf(/<([a-z_][\w:.-]*)/i.exec(start.replace(/<!--.*?(?:-->|$)/gs, ''))?.[1] ?? '');
}

/** Streams a file to a reader, and throws a WarrantError if it is not whole and well formed. */
export async function readXml(file: string, path: string, reader: XmlReader): Promise<void> {
  const parser = new SaxesParser();
  let depth = 0;
  let ended = false;
  let empty = true;
  let text = '';
  const refuse = (cause: string, fix: string): never => {
    throw new WarrantError({ path, line: parser.line, cause, fix });
  };
  parser.on('error', ({ message }) => {
    if (HARMLESS_ERROR.test(message)) return;
    const what = shorten(message.replace(/^\d+:\d+: /, '').replace(/\.$/, ''), 120);
    const cause = ended ? `The report is cut short (${what}).` : `The report is not well-formed XML (${what}).`;
    refuse(empty ? 'The report is empty.' : cause, LET_IT_FINISH);
  });
  parser.on('xmldecl', ({ encoding }) => {
    if (encoding && !normalizeEncoding(encoding)) refuse(`The encoding ${shorten(encoding, 40)} is unknown.`, AS_UTF8);
  });
  parser.on('doctype', (doctype) => {
    if (doctype.includes('<!ENTITY')) refuse('The report declares entities, which are never expanded.', 'Remove them.');
  });
  parser.on('opentag', ({ name, attributes }) => {
    const tag = tagOf(name);
    if (depth === 0 && !reader.roots.includes(tag)) {
      refuse(`This is not ${reader.kind}: it starts with <${shorten(name, 40)}>.`, 'Narrow the glob to the reports.');
    }
    if (depth++ >= LIMITS.nesting) throw new WarrantError(tooDeep(path, parser.line));
    reader.open(tag, attributes);
    // Only here, since the parser holds all text in memory while it has a listener.
    if (reader.wantsText?.(tag, attributes))
      for (const event of TEXT)
        parser.on(event, (more) => {
          text += more;
        });
  });
  parser.on('closetag', ({ name, attributes }) => {
    const tag = tagOf(name);
    depth -= 1;
    const wanted = reader.wantsText?.(tag, attributes);
    reader.close(tag, wanted ? text.trim() : '');
    if (!wanted) return;
    for (const event of TEXT) parser.off(event);
    text = '';
  });
  for await (const piece of reportText(file, path)) {
    const next: string = empty ? piece.trimStart() : piece;
    empty &&= next === '';
    parser.write(next);
  }
  ended = true;
  parser.close();
}

import fc from 'fast-check';

const SYNTAX = [
  ...'\n\t "\'`*_-#>|:,.;/\\()[]{}<&!?~=%@$^+',
  ...['\n\n', '```', '<!--', '-->', '---\n', '**', '..', '    ', '- ', '> ', ': ', '&a ', '*a', '<<: ', '? ', '!!set '],
  ...['：', '（', '｜', '\u3000', '\u00a0', '\u200b', '\u202e', '\u2028', '\u0301', '\u001b[31m', '😀', 'İ', 'ﷺ'],
  ...[
    'null',
    '0',
    '-1',
    '1e999',
    '__proto__',
    'constructor',
    'AC-1',
    'PASS',
    '@reviewer-a',
    '<script>',
    '$&',
    '::error::',
  ],
];

/** Punctuation that means something to one reader or another, and characters that trip text handling. */
export const noise = fc.oneof(
  { weight: 8, arbitrary: fc.constantFrom(...SYNTAX) },
  { weight: 1, arbitrary: fc.constantFrom(...SYNTAX, 'x').map((piece) => piece.repeat(1200)) },
  { weight: 1, arbitrary: fc.string({ unit: 'grapheme', maxLength: 4 }) },
);

export const joined = (piece: fc.Arbitrary<string>, maxLength: number, separator = '') =>
  fc.array(piece, { minLength: 1, maxLength, size: 'max' }).map((pieces) => pieces.join(separator));

/** These words, with some noise among them. */
export const wordsOr = (...words: string[]) =>
  fc.oneof({ weight: 6, arbitrary: fc.constantFrom(...words) }, { weight: 1, arbitrary: noise });

const place = fc.noBias(fc.nat(1_000_000));
const edit = fc.record({
  byLine: fc.boolean(),
  kind: fc.constantFrom('insert', 'insert', 'replace', 'remove', 'copy'),
  at: place,
  from: place,
  piece: noise,
});

/** A valid text after a few edits to its words or lines. */
export const mutated = (valid: string | fc.Arbitrary<string>) =>
  fc
    .tuple(typeof valid === 'string' ? fc.constant(valid) : valid, fc.array(edit, { maxLength: 4 }))
    .map(([start, edits]) =>
      edits.reduce((text, { byLine, kind, at, from, piece }) => {
        const parts = text.match(byLine ? /[^\n]*\n|[^\n]+/g : /\w+|\W/gu) ?? [''];
        const added = kind === 'remove' ? '' : kind === 'copy' ? (parts[from % parts.length] ?? '') : piece;
        return parts.toSpliced(at % parts.length, kind === 'replace' || kind === 'remove' ? 1 : 0, added).join('');
      }, start),
    );

function fieldsOf(value: unknown): string[][] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => [[key], ...fieldsOf(inner).map((rest) => [key, ...rest])]);
}

const odd = fc.oneof(
  joined(noise, 3),
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom<unknown>(undefined, null, true, false, [], {}, '', ' ', [''], [null], { toString: 1 }, 2 ** 53),
);

/** Valid data in which a few fields are gone, or hold something else. */
export const reshaped = (valid: object) =>
  fc.array(fc.tuple(fc.noBias(fc.constantFrom(...fieldsOf(valid))), odd), { maxLength: 2 }).map((changes) => {
    const copy = structuredClone(valid);
    for (const [field, value] of changes) {
      const parent = field.slice(0, -1).reduce((outer: any, key) => outer?.[key], copy);
      if (typeof parent === 'object' && parent) parent[field.at(-1) as string] = structuredClone(value);
    }
    return JSON.parse(JSON.stringify(copy));
  });

export const SAVED_AS = {
  crlf: (text: string) => text.replaceAll('\n', '\r\n'),
  bom: (text: string) => `\ufeff${text}`,
  both: (text: string) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
};
export const saving = fc.constantFrom(...Object.values(SAVED_AS));

import { createHash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { execute, verifyChain } from '../../../src/report/pipeline/execute.ts';
import { canonicalJson, hashOf } from '../../../src/report/pipeline/json-value.ts';
import { reportVerdict } from '../../../src/report/pipeline/verdict.ts';
import { obstructed } from '../verdicts.ts';

const artifact = { conclusion: 'ready', reasoning_path: ['read it'], files: ['a.ts', 'b.ts'] };

function kindWith(changes = {}): any {
  return {
    name: 'memo',
    validate: () => true,
    generate: ({ conclusion, files }: any) => ({ words: [conclusion, ...files] }),
    polish: (draft: any) => ({ draft, text: draft.words.join(' '), shortened: false }),
    facts: ({ words }: any) =>
      words.map((value: string) => ({ role: value.includes('.') ? 'path' : 'conclusion', value })),
    ...changes,
  };
}

function polishingTo(words: string[], shortened: boolean) {
  return kindWith({ polish: () => ({ draft: { words }, text: words.join(' '), shortened }) });
}

describe('a run', () => {
  it('records each output, chained by hashes, with the Maid and the model', () => {
    const prompt = hashOf('a prompt');
    const { text, result } = execute(kindWith(), artifact, {}, { maid: 'writer', model: 'small', inputHash: prompt });
    const draft = { words: ['ready', 'a.ts', 'b.ts'] };
    expect(text).toBe('ready a.ts b.ts');
    expect(result).toMatchObject({ schema_version: 1, kind: 'memo', maid: 'writer', model: 'small' });
    expect(result.phases.map(({ phase, input_hash, output }) => [phase, input_hash, output])).toEqual([
      ['structure', prompt, artifact],
      ['generation', hashOf(artifact), draft],
      ['polish', hashOf(draft), { text, shortened: false }],
    ]);
  });

  it("freezes the whole result, and nothing of the caller's", () => {
    const verdict = obstructed();
    const isFrozen = (value: any): boolean =>
      typeof value !== 'object' || value === null || (Object.isFrozen(value) && Object.values(value).every(isFrozen));
    expect(isFrozen(reportVerdict(verdict, { format: 'markdown', bannedWords: ['x'] }).result)).toBe(true);
    expect(Object.isFrozen(verdict.obstructions)).toBe(false);
  });

  it('gives the same result for the same verdict', () => {
    expect(reportVerdict(obstructed(), { format: 'html' })).toEqual(reportVerdict(obstructed(), { format: 'html' }));
  });

  it.each([
    [{ ...artifact, conclusion: undefined }, 'no `conclusion`'],
    [{ ...artifact, conclusion: ' ' }, 'no `conclusion`'],
    [{ ...artifact, reasoning_path: [] }, 'no `reasoning_path`'],
    [undefined, 'no `reasoning_path`'],
  ])('stops on an artifact without reasoning or conclusion, whatever its schema allows', (data, message) => {
    expect(() => execute(kindWith(), data, {})).toThrow(message);
  });

  it('stops on an artifact that breaks its schema, and names the field', () => {
    expect(() => reportVerdict(obstructed({ stage: 'done' as any }), { format: 'text' })).toThrow('`stage` is "done"');
  });

  it('stops when Generation edits the artifact', () => {
    expect(() => execute(kindWith({ generate: (given: any) => given.files.pop() }), artifact, {})).toThrow(TypeError);
  });

  it('stops when Generation reaches another conclusion', () => {
    const kind = kindWith({ generate: () => ({ words: ['blocked'] }) });
    expect(() => execute(kind, artifact, {})).toThrow('Generation wrote the conclusion `blocked`');
  });

  it('stops when a draft is no longer what was handed over', () => {
    let file = 'a.ts';
    const generate = () => Object.defineProperty({}, 'words', { enumerable: true, get: () => ['ready', file] });
    const polish = (draft: any) => {
      file = 'b.ts';
      return { draft, text: '', shortened: false };
    };
    expect(() => execute(kindWith({ generate, polish }), artifact, {})).toThrow('generation phase does not match');
  });

  it.each([
    ['alters a path', ['ready', 'a.ts', 'c.ts'], false],
    ['alters a path while shortening', ['ready', 'c.ts'], true],
    ['drops a path without saying so', ['ready', 'a.ts'], false],
    ['adds a path', ['ready', 'a.ts', 'b.ts', 'c.ts'], false],
    ['reorders paths', ['ready', 'b.ts', 'a.ts'], true],
    ['drops the conclusion', ['a.ts'], true],
  ])('stops when Polish %s', (_, words, shortened) => {
    expect(() => execute(polishingTo(words, shortened), artifact, {})).toThrow(/^Polish /);
  });

  it('lets Polish leave facts out when it says so', () => {
    expect(execute(polishingTo(['ready', 'b.ts'], true), artifact, {}).text).toBe('ready b.ts');
  });
});

describe('a hash', () => {
  it('is the SHA-256 of compact JSON with keys in code unit order', () => {
    const value = { b: [1, 'é\n', null], 10: true, 9: { z: undefined }, a: -0 };
    const bytes = '{"10":true,"9":{},"a":0,"b":[1,"é\\n",null]}';
    expect(canonicalJson(value)).toBe(bytes);
    expect(hashOf(value)).toBe(`sha256:${createHash('sha256').update(bytes).digest('hex')}`);
  });
});

describe('verifying a chain', () => {
  const stored = (format: any = 'markdown') =>
    JSON.parse(JSON.stringify(reportVerdict(obstructed(), { format }).result));

  it.each(['text', 'markdown', 'html', 'json'])('accepts a stored %s result, in any order of keys', (format) => {
    expect(verifyChain(stored(format))).toEqual([]);
    expect(verifyChain(JSON.parse(canonicalJson(stored(format))))).toEqual([]);
  });

  it.each<[string, (phases: any[]) => unknown, string]>([
    [
      'a changed artifact',
      ([first]) => Object.assign(first.output, { conclusion: 'clear' }),
      'structure phase does not',
    ],
    ['a changed draft', (phases) => phases[1].output.blocks.pop(), 'generation phase does not match'],
    ['a changed text', (phases) => Object.assign(phases[2].output, { text: 'clear' }), 'polish phase does not match'],
    [
      'a changed artifact with a fresh hash',
      ([first]) => Object.assign(first, { output_hash: hashOf(Object.assign(first.output, { conclusion: 'clear' })) }),
      'input of the generation phase',
    ],
    ['a skipped phase', (phases) => phases.splice(1, 1), 'generation phase was skipped'],
    ['a missing last phase', (phases) => phases.pop(), 'polish phase was skipped'],
    ['reordered phases', (phases) => phases.reverse(), 'out of order'],
    ['a repeated phase', (phases) => phases.push(phases[2]), 'repeated'],
    ['a missing hash', (phases) => delete phases[1].input_hash, 'input_hash` is missing'],
  ])('finds %s', (_, change, message) => {
    const result = stored();
    change(result.phases);
    expect(verifyChain(result)[0]?.cause).toContain(message);
  });

  it('refuses what is no result, without throwing', () => {
    const deep = JSON.parse(`${'['.repeat(50_000)}${']'.repeat(50_000)}`);
    for (const value of [null, undefined, 'text', {}, deep, { ...stored(), schema_version: 2 }]) {
      expect(verifyChain(value)).not.toEqual([]);
    }
  });
});

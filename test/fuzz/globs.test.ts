import fc from 'fast-check';
import picomatch from 'picomatch';
import { expect, test } from 'vitest';
import { scopeMatcher } from '../../src/core/proofs/scope-rules.ts';
import { classGlobFault, expandGlob, globFault, globMatcher } from '../../src/core/text/glob.ts';
import { generatedMatcher } from '../../src/sources/snapshot/generated-files.ts';
import { planOf } from '../formats/task/folder.ts';
import { sourceOf } from '../support/facts.ts';
import { glob } from './grammars.ts';
import { expectClear, holds } from './holds.ts';
import { joined, mutated, saving, wordsOr } from './mutations.ts';

const path = joined(joined(wordsOr('src', 'a', 'b', '.ts'), 3), 3, '/');
const bracketReading = fc.constantFrom('class', 'literal', 'either');

test('any glob is bounded, or is refused and matches nothing', () =>
  holds(300, fc.tuple(glob, path, fc.boolean(), bracketReading), ([pattern, file, ignoreCase, brackets]) => {
    const matches = globMatcher([pattern], { ignoreCase, brackets })(file);
    expect(expandGlob(pattern).length).toBeLessThanOrEqual(256);
    if (globFault(pattern)) expect([matches, classGlobFault(pattern)]).toEqual([false, globFault(pattern)]);
  }));

test('stars, marks and classes in a name match what the library matches', () => {
  const name = joined(fc.constantFrom('a', 'b', 'ab', '1', '*', '*', '?', '[ab]', '[!a]', '[0-9]', '$'), 6);
  const inputs = fc.tuple(
    name.filter((each) => !globFault(each)),
    joined(fc.constantFrom('a', 'b', '1', '$'), 7),
  );
  return holds(400, inputs, ([pattern, file]) => {
    const library = picomatch.makeRe(pattern.replace(/\*+/g, '*'), { dot: true, posix: true, fastpaths: false });
    expect(globMatcher([pattern])(file)).toBe(library.test(file));
  });
});

test('nested brace lists give every alternative, or are refused', () => {
  type Braces = { text: string; count: number };
  const { run } = fc.letrec<{ run: Braces; part: Braces }>((tie) => ({
    run: fc.array(tie('part'), { minLength: 1, maxLength: 4 }).map((parts) => ({
      text: parts.map(({ text }) => text).join(''),
      count: parts.reduce((product, { count }) => product * count, 1),
    })),
    part: fc.oneof(
      { maxDepth: 3, depthSize: 'xlarge' },
      fc.constantFrom({ text: 'a', count: 1 }, { text: '{1..4}', count: 4 }),
      fc.array(tie('run'), { minLength: 2, maxLength: 3 }).map((runs) => ({
        text: `{${runs.map(({ text }) => text).join(',')}}`,
        count: runs.reduce((sum, { count }) => sum + count, 0),
      })),
    ),
  }));
  return holds(100, run, ({ text, count }) => {
    expect(expandGlob(text)).toHaveLength(count > 256 || text.length > 1024 ? 0 : count);
  });
});

test('what a file list both allows and denies is never allowed', () =>
  holds(100, fc.tuple(joined(mutated(glob.map((each) => `- \`${each}\``)), 3, '\n'), path), ([list, file]) => {
    const { scope, planProblems } = planOf(`## Files\n\n${list}\n`);
    expectClear(planProblems);
    const entries = scope?.allow ?? [];
    expect(scopeMatcher({ allow: entries, deny: entries })(file).kind).not.toBe('allowed');
  }));

test('any .gitattributes reads alike however it is saved, and exempts a file only by the attribute', () => {
  const setting = wordsOr('linguist-generated', '-linguist-generated', 'linguist-generated=false', 'text eol=lf');
  const lines = joined(
    fc.tuple(glob, setting).map((words) => words.join(' ')),
    4,
    '\n',
  );
  const isGenerated = async (text: string, file: string) =>
    (await generatedMatcher(sourceOf({ base: { '.gitattributes': text }, change: { [file]: 'new' } })))(file);
  return holds(25, fc.tuple(lines, path, saving), async ([text, file, save]) => {
    const generated = await isGenerated(text, file);
    expect(await isGenerated(save(text), file)).toBe(generated);
    if (generated) expect(text).toMatch(/\slinguist-generated(?!=false)/);
  });
});

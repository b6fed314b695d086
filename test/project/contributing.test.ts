import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { cleanEnv, PROJECT, Repo, tempDir } from '../support/repo.ts';
import { page } from './manual.ts';

const SECTION = 'Add a gate';

function freshClone() {
  const clone = tempDir();
  const leftOut = /^(?:\.git|\.tools|node_modules|dist|test|src[/\\]generated)$/;
  fs.cpSync(PROJECT, clone, { recursive: true, filter: (from) => !leftOut.test(path.relative(PROJECT, from)) });
  fs.symlinkSync(path.join(PROJECT, 'node_modules'), path.join(clone, 'node_modules'));
  return clone;
}

function patched(text: string, diff: string) {
  return diff.split('@@\n').reduce((before, hunk) => {
    const context = hunk.replace(/^\+.*\n/gm, '').replace(/^ /gm, '');
    expect(before.split(context)).toHaveLength(2);
    return before.replace(context, () => hunk.replace(/^[ +]/gm, ''));
  }, text);
}

/** Each numbered step has one block: a new file or a diff for the file that the step names, or a command. */
function followTheSteps(clone: string) {
  const { text, blocks } = page('CONTRIBUTING.md');
  const steps = text.split(`## ${SECTION}`)[1]?.match(/^\d\. .*/gm) ?? [];
  const codes = blocks.filter(({ under }) => under === SECTION);
  expect(codes).toHaveLength(steps.length);
  for (const [index, { language, code }] of codes.entries()) {
    const file = path.join(clone, /`(.+?)`/.exec(steps[index] ?? '')?.[1] ?? '');
    if (language === 'sh') execSync(code, { cwd: clone, env: cleanEnv, stdio: 'pipe' });
    else fs.writeFileSync(file, language === 'diff' ? patched(fs.readFileSync(file, 'utf8'), code) : code);
  }
}

test("CONTRIBUTING's example gate, added by the page's steps, fires under both values of require_plan", () => {
  const clone = freshClone();
  followTheSteps(clone);
  const inClone = (command: string) => execSync(command, { cwd: clone, env: cleanEnv, encoding: 'utf8' });
  inClone('npx tsc && npx biome check --vcs-enabled=false src/core/gates');
  const read = (name: string) => fs.readFileSync(path.join(clone, name), 'utf8');
  const documented = read('docs/reference/gates.md').match(/(?<=^### `)\w+(?=`$)/gm);
  expect(JSON.parse(read('schemas/verdict.schema.json')).definitions.GateId.enum).toEqual(documented);

  for (const who of ['always', 'agents']) {
    const repo = new Repo({ '.github/warrant.yml': `require_plan: ${who}\n` }).write({ 'src/a.js': 'a\n' });
    const check = () => {
      const command = `"${process.execPath}" "${clone}/dist/cli.js" check --format json || true`;
      return JSON.parse(execSync(command, { cwd: repo.dir, env: cleanEnv, encoding: 'utf8' }));
    };
    expect(check(), who).toMatchObject({
      conclusion: 'obstructed',
      obstructions: expect.arrayContaining([expect.objectContaining({ gate: 'changelog', code: 'changelog_missing' })]),
    });
    repo.write({ 'CHANGELOG.md': '- Added a.\n' });
    expect(check().reasoning_path).toContainEqual(expect.objectContaining({ gate: 'changelog', status: 'pass' }));
  }
});

// The brief reads the gates' codes and wording, so this holds the two together on a real pull request.
import { expect, test } from 'vitest';
import { sandboxForTest } from '../sandbox/start.ts';
import { expectInOrder } from './reading.ts';

const BODY = `## Summary

Tokens expire after an hour.

## Test plan

- [x] An old token is refused
- [ ] The login page says why

## Known issues

- Everybody signs in again once.
`;

test('the brief of a lean pull request asks for one act, and after a push says once what changed', async () => {
  const github = await sandboxForTest({ files: { '.github/warrant.yml': 'preset: lean\n' }, with: 'app' });
  const agent = github.as('agent');
  const code = Object.fromEntries([1, 2, 3, 4, 5, 6].map((n) => [`src/${n}.ts`, `export const n = ${n};\n`]));
  agent.commit('expiry', { ...code, 'package.json': '{}\n' });
  const pull = await agent.open('expiry', { title: 'Expire tokens', body: BODY });
  const inViewOnceGreen = async () => {
    await github.asApp('ci').check(pull, 'build', 'success');
    await github.idle();
    return String(github.comments(pull)[0]?.body).replace(/<details>.*?<\/details>/gs, '');
  };

  const first = await inViewOnceGreen();
  expectInOrder(first, [
    ...['waiting for approval', 'That approves the plan too.', '> Tokens expire after an hour.'],
    ...['> Everybody signs in again once.', '**Dependencies:** `package.json`', '1 open, 1 claimed', '1 passed'],
  ]);
  expect(first.match(/\/warrant approve/g)).toHaveLength(1);

  github.advance(60);
  await github.as('reviewer-a').label(pull, 'brain:approved');
  await github.idle();
  github.advance(60);
  agent.commit('expiry', { 'src/3.ts': 'export const n = 0;\n' });
  const stale = await inViewOnceGreen();
  expectInOrder(stale, ['waiting for a fresh approval', 'Changed since the approval', '`reviewer-a`', '`src/3.ts`']);
  expect(stale.match(/src\/\d\.ts/g)).toEqual(['src/3.ts']);
  expect(github.result(pull)?.title).toMatch(/^Waiting \(stale approval\)/);
});

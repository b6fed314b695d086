// The example project's change, grown to a given size, with a full task.
import { BASE, CHANGE, recordsFor, TASK } from '../../test/support/example.ts';
import { type Files, manyFiles } from './repository.ts';

export const FILES_A_FOLDER = 10;

const OWN_CODE = Object.keys(CHANGE).filter((path) => !path.startsWith(TASK)).length;

const DESIGN = `
- \`src/parts/**\`

## Approach

The time of issue is already in each token. The check moves into one function that every caller shares, and takes the
clock as an argument so that tests need not wait. Nothing about how tokens are signed or stored changes.

## Steps

| Step | Work | Checked by |
|---|---|---|
| 1 | Give each new token an \`expiresAt\` | the test for a fresh token |
| 2 | Refuse a token whose time has passed | the test for an old token |
| 3 | Pass the clock to every part that reads a token | the whole suite |

## Risks

- Everybody signs in again once, since older tokens have no expiry time.
- A server whose clock is wrong refuses good tokens; the hosts already keep time with NTP.
`;

const TASK_FILES: Files = {
  [`${TASK}/plan.md`]: CHANGE[`${TASK}/plan.md`]?.trimEnd() + DESIGN,
  [`${TASK}/todo.md`]: '# To do\n\n- [x] Add `expiresAt`\n- [x] Refuse old tokens\n- [x] Pass the clock along\n',
  [`${TASK}/test-cases.md`]:
    '# Test cases\n\n| Case | Criterion | Input | Expected |\n|---|---|---|---|\n' +
    '| TC-1 | AC-1 | a token an hour old | refused |\n| TC-2 | AC-2 | a token a minute old | accepted |\n',
};

/** Ten files to a folder and ten folders to a parent, as in a large project. */
function parts(count: number, version: number): Files {
  const lines = (index: number): string[] =>
    Array.from({ length: 40 }, (_, line) => `export const value${line} = ${index + (line < 5 ? version : 0)};\n`);
  return manyFiles(count, (index) => {
    const folder = Math.floor(index / FILES_A_FOLDER);
    return [`src/parts/area-${Math.floor(folder / 10)}/unit-${folder}/part-${index}.mjs`, lines(index).join('')];
  });
}

/** Finished tasks of earlier changes. */
export function oldTasks(count: number): Files {
  return manyFiles(count, (index) => [`docs/working/OLD-${index}/plan.md`, `## Goal\n\nChange ${index}.\n`]);
}

/** `size` files of code change, beside the task's documents, its approval and its evidence. */
export function changeOf(size: number): { main: Files; change: Files } {
  const main = { ...BASE, ...parts(size - OWN_CODE, 0) };
  const change = { ...CHANGE, ...TASK_FILES, ...parts(size - OWN_CODE, 1) };
  return { main, change: { ...change, ...recordsFor(main, change) } };
}

/** `size` files of code change under `preset: lean`, with the plan in the description. */
export function describedChangeOf(size: number): { main: Files; change: Files; description: string } {
  return {
    main: { '.github/warrant.yml': 'preset: lean\n', ...parts(size, 0) },
    change: parts(size, 1),
    description:
      '## Summary\n\nEach part counts from one, as the manual says.\n\n## Test plan\n\n' +
      '- [x] The first value of a part is one more than its number\n- [x] Its later values stay as they were\n',
  };
}

// A project under `preset: lean`, and the texts that are its changes' plans.

import { stringify } from 'yaml';
import type { Files } from '../sandbox/index.ts';
import { sandboxForTest } from '../sandbox/start.ts';
import { botOn, handlesFor, POLICY } from './stage.ts';

export const TEMPLATE = `## Summary

<!-- What does this change, and why? -->
Describe your change here.

## Test plan

- [ ] I have run the tests
- [ ] I have updated the manual
`;

export const LEAN_BASE = {
  [POLICY]: 'preset: lean\n',
  '.github/pull_request_template.md': TEMPLATE,
  '.github/workflows/ci.yml': 'name: CI\non: pull_request\njobs: { test: {} }\n',
};

export function code(name: string, length = 30): string {
  return Array.from({ length }, (_, index) => `export const ${name}${index} = ${index};\n`).join('');
}

/** New source files in one folder. Seven make a `standard` change. */
export function modules(folder: string, count = 7): Files {
  return Object.fromEntries(Array.from({ length: count }, (_, at) => [`${folder}/part-${at}.ts`, code(`part${at}_`)]));
}

export const GOAL = 'A basket that nobody touches for a week is emptied.';
export const CRITERION = 'A basket that is eight days old is empty';
export const PLAN = `## Summary

${GOAL}

## Acceptance criteria

- [ ] ${CRITERION}
- [ ] A basket from yesterday keeps its items

## Files

- src/basket/

## Known issues

- Baskets of guests are not covered.

## Screenshots

None so far.
`;
export const WEAKENED = PLAN.replace(CRITERION, 'A basket that is eight days old may be empty');

/** The issue that `leanStage` opens, before the pull request. */
export const ISSUE = 1;

export interface LeanOptions {
  body?: string;
  /** The text of an issue that exists before any code does. */
  issue?: string;
  /** Done once the issue is open, and before the code is pushed. */
  first?(tools: Pick<ReturnType<typeof handlesFor>, 'github' | 'by'>): Promise<unknown>;
  policy?: object;
  base?: Files;
  change?: Files;
  into?: string;
  token?: string;
}

/** A `standard` pull request with green CI, judged in this process. */
export async function leanStage(options: LeanOptions = {}) {
  const { body = PLAN, issue = PLAN, change = modules('src/basket'), into = 'main' } = options;
  const policy = stringify({ preset: 'lean', ...options.policy });
  const github = await sandboxForTest({ files: { ...LEAN_BASE, [POLICY]: policy, ...options.base } });
  await github.as('owner').openIssue({ body: issue });
  await options.first?.(handlesFor(github, ISSUE));
  github.advance(60);
  if (into !== 'main') github.as('owner').forcePush(into, 'main');
  github.as('agent').commit('basket', change);
  const pull = await github.as('agent').open('basket', { title: 'Expire baskets', body, base: into });
  github.ci(pull, { test: 'success' });
  const pr = handlesFor(github, pull, botOn(github, options.token));
  return {
    ...pr,
    describe: (text: string) => pr.by('agent').edit(pull, { body: text }),
    editIssue: (text: string) => pr.by('owner').edit(ISSUE, { body: text }),
    /** Pushes, and lets CI pass. */
    pushGreen(files: Files) {
      pr.push(files);
      github.ci(pull, { test: 'success' });
    },
  };
}

export type LeanStage = Awaited<ReturnType<typeof leanStage>>;

/** A lean pull request that a Brain's label has cleared. */
export async function leanCleared(options?: LeanOptions): Promise<LeanStage> {
  const pr = await leanStage(options);
  await pr.approve();
  const { state, report } = await pr.judge();
  if (state !== 'success') throw new Error(`The approval did not clear the pull request:\n${report}`);
  return pr;
}

/** Each of a Brain's three ways to approve a merge. */
export const ACTS = {
  label: (pr: Pick<LeanStage, 'by' | 'pull'>) => pr.by('reviewer-a').label(pr.pull, 'brain:approved'),
  comment: (pr: Pick<LeanStage, 'by' | 'pull'>) => pr.by('reviewer-a').comment(pr.pull, '/warrant approve'),
  review: (pr: Pick<LeanStage, 'by' | 'pull'>) => pr.by('reviewer-a').review(pr.pull),
};

import { globMatcher } from '../../core/text/glob.ts';
import { type Workflow, wordsOf } from './read.ts';

const PUSH_TYPES = ['opened', 'synchronize'];

/** GitHub's filters also have `?`, `+`, `!` and a `**` inside a name, which mean other things in a glob. */
function readsAsGlob(pattern: string): boolean {
  return pattern.split('/').every((name) => name === '**' || (/^[\w.@*-]+$/.test(name) && !name.includes('**')));
}

/** Whether each push to a pull request into `base` is sure to start the workflow. In doubt it is not. */
export function runsOnEveryPush({ on }: Workflow, base: string): boolean {
  if (!on.pull_request) return false;
  const { types = PUSH_TYPES, branches = '**', 'branches-ignore': ignored, ...others } = on.pull_request;
  const [taken, left] = [wordsOf(branches), wordsOf(ignored)];
  return (
    Object.keys(others).length === 0 &&
    PUSH_TYPES.every((type) => wordsOf(types).includes(type)) &&
    [...taken, ...left].every(readsAsGlob) &&
    globMatcher(taken)(base) &&
    !globMatcher(left)(base)
  );
}

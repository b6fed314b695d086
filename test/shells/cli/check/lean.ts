import { stringify } from 'yaml';
import { writeFiles } from '../../../support/files.ts';
import { type Files, Repo, tempDir } from '../../../support/repo.ts';

export const GOAL = '## Summary\n\nSessions end after an hour without use.\n';
export const CRITERIA = '\n## Test plan\n\n- [x] an idle session is refused\n- [ ] a fresh session is kept\n';

export function leanRepo(files: Files = {}, policy: object = {}) {
  return new Repo({ '.github/warrant.yml': stringify({ preset: 'lean', ...policy }), ...files });
}

/** The verdict with this text as the pull request's description. */
export function described(repo: Repo, text: string | Buffer) {
  const dir = tempDir();
  writeFiles(dir, { 'pr.md': text });
  return repo.check('--description', `${dir}/pr.md`);
}

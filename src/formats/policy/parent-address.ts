import { type ParentAddress, POLICY_PATH } from '../../core/model/policy.ts';
import { type Parsed, refused } from '../../core/model/problem.ts';
import { lookAlikeFix, sameName, shorten } from '../../core/text/words.ts';

const ADDRESS = /^([\w-]+\/(?!\.\.?(?:[:@]|$))[\w.-]+)(?::([^@:\\\p{C}]+))?(?:@([^\s~^:?*[\\\p{C}]+))?$/u;

/** Reads `OWNER/REPO[:PATH][@REF]`. `setting` is what held it, as in "`extends`". */
export function parseParentAddress(written: string, setting: string): Parsed<ParentAddress> {
  const [, repository, typedPath = POLICY_PATH, ref = null] = ADDRESS.exec(written.trim()) ?? [];
  const path = typedPath.replace(/^\.?\//, '');
  const lead = `${setting} is \`${shorten(written, 100)}\`, which`;
  if (!repository || path.split('/').some((part) => ['', '.', '..'].includes(part))) {
    const fix = 'Write it as OWNER/REPO[:PATH][@REF], such as `acme/.github:warrant.yml@v3`.';
    return refused({ cause: `${lead} does not name a policy.`, fix: lookAlikeFix(written) ?? fix });
  }
  // A token may read more than those who see its reports, and a report quotes from a file that is no policy.
  if (!/\.ya?ml$/i.test(path))
    return refused({ cause: `${lead} is not a YAML file.`, fix: 'Name a file that ends in `.yml` or `.yaml`.' });
  return { ok: true, value: { name: `${repository}:${path}${ref ? `@${ref}` : ''}`, repository, path, ref } };
}

/** Whether two addresses name one file, at whatever ref. */
export function isSameFile(one: ParentAddress, other: ParentAddress): boolean {
  return sameName(one.repository, other.repository) && one.path === other.path;
}

export function isSameParent(one: ParentAddress, other: ParentAddress): boolean {
  return isSameFile(one, other) && one.ref === other.ref;
}

/** The parent that the environment lays under every policy. */
export function orgPolicyIn({ WARRANT_ORG_POLICY: written }: NodeJS.ProcessEnv): Parsed<ParentAddress | undefined> {
  return written?.trim() ? parseParentAddress(written, 'WARRANT_ORG_POLICY') : { ok: true, value: undefined };
}

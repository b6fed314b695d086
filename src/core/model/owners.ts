import type { Problem } from './problem.ts';

/** GitHub reads the first of these that exists. */
export const OWNERS_PATHS: readonly string[] = ['.github/CODEOWNERS', 'CODEOWNERS', 'docs/CODEOWNERS'];

/** Files that have the same owners. The approval of one of those is enough. */
export interface OwnedFiles {
  /** `@login`, `@org/team` or an address, as written. */
  owners: string[];
  paths: string[];
}

/** What the base's CODEOWNERS says of a change. */
export interface Ownership {
  path: string;
  /** Why the file cannot be read at all. */
  faults: Problem[];
  skippedLines: Problem[];
  changed: OwnedFiles[];
  /** Files that an earlier head changed, and this one does not. */
  dropped: OwnedFiles[];
}

export function isAddress(owner: string): boolean {
  return !owner.startsWith('@');
}

export function isTeam(name: string): boolean {
  return name.startsWith('@') && name.includes('/');
}

import type { BaseHistory, Objects } from '../../core/model/source.ts';
import { GitError, type Repository } from './repository.ts';

export function gitHistory(repository: Repository, objects: Objects, base: string): BaseHistory {
  const parentOnBase = async (commit: string): Promise<string | null> => {
    try {
      await repository.git(['merge-base', '--is-ancestor', commit, base]);
      return (await repository.git(['rev-parse', '--verify', `${commit}^`])).trim();
    } catch (error) {
      if (error instanceof GitError) return null;
      throw error;
    }
  };
  return { objects, parentOnBase };
}

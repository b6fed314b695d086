import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, join, posix, resolve } from 'node:path';
import { baseName, parentOf } from '../../core/model/files.ts';
import { WarrantError } from '../../core/model/problem.ts';
import { listOf } from '../../core/text/words.ts';
import type { CoveredLines } from '../../formats/coverage/covered-lines.ts';
import { filesBelow, slashedPath } from '../report-files.ts';

/** The path from the root of a source in a report. It may be left undefined for a file that did not change. */
export type PathFinder = (report: string, lines: Pick<CoveredLines, 'source' | 'folders'>) => string | undefined;

/** The folders above a path, from the nearest to the root. */
function foldersAbove(path: string): string[] {
  if (path.startsWith('../') || isAbsolute(path)) return [''];
  return path ? [parentOf(path), ...foldersAbove(parentOf(path))] : [];
}

export function goModuleIn(goMod: string): string | undefined {
  return /^\s*module\s+"?([^\s"]+)/m.exec(goMod)?.[1];
}

/** Go's profile names a file by its package's import path. */
function goNameOf(root: string, path: string): string | undefined {
  const folder = foldersAbove(path).find((each) => existsSync(join(root, each, 'go.mod')));
  if (folder === undefined) return undefined;
  const module = goModuleIn(readFileSync(join(root, folder, 'go.mod'), 'utf8'));
  return module && posix.join(module, path.slice(folder.length));
}

/** The paths that end in `name`, or else the longest that `name` ends in. */
function withSameEnd(name: string, paths: string[]): string[] {
  const longer = paths.filter((path) => path.endsWith(`/${name}`));
  const shorter = paths.filter((path) => name.endsWith(`/${path}`)).sort((a, b) => b.length - a.length);
  return longer.length > 0 ? longer : shorter.slice(0, 1);
}

export function pathFinder(root: string, changed: string[]): PathFinder {
  const realRoot = realpathSync(root);
  const names = new Set(changed.map(baseName));
  const goPaths = new Map<string, string>();
  for (const path of changed) {
    const name = path.endsWith('.go') && goNameOf(root, path);
    if (name) goPaths.set(name, path);
  }
  const inModules = new Set(goPaths.values());
  let namesakes: string[] | undefined;

  // For a report that was made in a container, or was moved out of its package.
  const byEnd = (report: string, name: string): string | undefined => {
    namesakes ??= [...filesBelow(root, '', Number.POSITIVE_INFINITY)].filter((path) => names.has(baseName(path)));
    const matches = withSameEnd(name, namesakes).filter((path) => !inModules.has(path));
    if (matches.length < 2 || !matches.some((path) => changed.includes(path))) return matches[0];
    const fix = "Have the report written inside its package, or with paths from the repository's root.";
    throw new WarrantError({
      path: slashedPath(root, report),
      cause: `${name} could be ${listOf(matches, 3, 'or')}.`,
      fix,
    });
  };

  return (report, { source, folders }) => {
    const name = posix.normalize(source.replaceAll('\\', '/').replace(/^file:\/\//, ''));
    if (!names.has(baseName(name))) return undefined;
    if (goPaths.has(name)) return goPaths.get(name);
    const stated = folders.map((folder) => posix.join(folder.replaceAll('\\', '/'), name));
    const bases = foldersAbove(slashedPath(root, report)).map((folder) => join(root, folder));
    const existing = (paths: string[]): string[] => paths.filter(existsSync).map((file) => realpathSync(file));
    const from = (path: string): string[] => [...bases, dirname(report)].map((base) => resolve(base, path));
    const inFolders = new Set(stated.flatMap((path) => existing(from(path)).slice(0, 1)));
    if (inFolders.size > 1) {
      const cause = `${name} is in several of the report's <source> folders.`;
      throw new WarrantError({
        path: slashedPath(root, report),
        cause,
        fix: 'Measure from one folder, or write LCOV.',
      });
    }
    const [file] = [...inFolders, ...existing(from(name))];
    if (file) return slashedPath(realRoot, file);
    return name.includes('node_modules/') ? undefined : byEnd(report, name);
  };
}

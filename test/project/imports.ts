import fs from 'node:fs';
import path from 'node:path';
import { PROJECT } from '../support/repo.ts';

export function filesBelow(folder: string) {
  return fs
    .readdirSync(path.join(PROJECT, folder), { recursive: true, encoding: 'utf8' })
    .map((name) => name.replaceAll(path.sep, '/'))
    .filter((name) => name.endsWith('.ts'));
}

function readSource(file: string) {
  const text = fs.readFileSync(path.join(PROJECT, 'src', file), 'utf8');
  const named = [...text.matchAll(/(?: from |import\()'([\w@./:-]+)'/g)].map(([, name = '']) => name);
  const own = named.filter((name) => name.startsWith('.'));
  return {
    file,
    code: text.replace(/^\s*(?:\/\/|\/?\*).*/gm, ''),
    /** Types and lazy imports included. The schemas and what is generated from them belong to no folder. */
    imports: own.map((name) => path.posix.join(path.posix.dirname(file), name)).filter(isWritten),
    packages: named.filter((name) => !own.includes(name)),
  };
}

function isWritten(file: string) {
  return !/^(?:generated|\.\.\/schemas)\//.test(file);
}

/** Every file of `src/`, named from there. */
export const SOURCES = filesBelow('src').filter(isWritten).map(readSource);

export const sourcesIn = (...folders: string[]) =>
  SOURCES.filter(({ file }) => folders.some((folder) => file.startsWith(`${folder}/`)));

/** These files, and all that they import by way of any others. */
export function reachedFrom(start: typeof SOURCES) {
  const reached = new Set(start);
  for (const { imports } of reached) {
    for (const source of SOURCES) if (imports.includes(source.file)) reached.add(source);
  }
  return [...reached];
}

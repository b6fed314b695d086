import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

const SHELLS = ['cli', 'action'];

/** For each folder of `src/`, the others that it imports. What is generated from the schemas belongs to no layer. */
function folderImports() {
  const imports = new Map<string, Set<string>>();
  const folderOf = (path: string) => path.split('/')[0] as string;
  for (const found of readdirSync('src', { recursive: true, encoding: 'utf8' })) {
    const file = found.replaceAll('\\', '/');
    const folder = folderOf(file);
    if (!file.endsWith('.ts') || folder === 'generated') continue;
    const targets = [...readFileSync(`src/${file}`, 'utf8').matchAll(/(?:from |import[ (])'(\.[^']+)'/g)]
      .map(([, path = '']) => folderOf(posix.join(posix.dirname(file), path)))
      .filter((target) => target !== folder);
    imports.set(folder, new Set([...(imports.get(folder) ?? []), ...targets]));
  }
  return imports;
}

test('no folder imports itself by way of others', () => {
  const imports = folderImports();
  expect(imports.get('gates')).toContain('model');
  const cleared = new Set<string>();
  const visit = (folder: string, trail: string[]) => {
    expect(trail, `${[...trail, folder].join(' → ')} is a cycle`).not.toContain(folder);
    if (cleared.has(folder)) return;
    for (const next of imports.get(folder) ?? []) visit(next, [...trail, folder]);
    cleared.add(folder);
  };
  for (const folder of imports.keys()) visit(folder, []);
});

test('nothing imports the command line or the Action', () => {
  const importers = [...folderImports()].filter(([, targets]) => SHELLS.some((shell) => targets.has(shell)));
  expect(importers.map(([folder]) => folder)).toEqual([]);
});

import { isLockFile, manifestOfLock } from '../../core/model/file-kinds.ts';
import { allNames, ancestorsOf, joinPath, parentOf } from '../../core/model/files.ts';
import type { ChangeSource } from '../../core/model/source.ts';
import { decodeFile } from '../../core/text/decode.ts';
import { globFault, globMatcher, type Matcher } from '../../core/text/glob.ts';
import { unique } from '../../core/text/words.ts';

interface AttributeRule {
  matches: Matcher;
  generated: boolean;
}

function readRule(line: string): AttributeRule[] {
  const [, quoted, plain, attributes = ''] = /^(?:"([^"]*)"|(\S+))\s(.*)$/.exec(line.trim()) ?? [];
  const pattern = quoted ?? plain;
  const setting = attributes.split(/\s+/).findLast((word) => /^[-!]?linguist-generated(=|$)/.test(word));
  // To git, a pattern with a final slash matches no file.
  if (!pattern || !setting || pattern.startsWith('#') || pattern.endsWith('/')) return [];
  const generated = setting === 'linguist-generated' || setting === 'linguist-generated=true';
  // A pattern that would not mean to us what it means to git exempts nothing, and takes back everything.
  if (/[{}]/.test(pattern) || globFault(pattern)) return generated ? [] : [{ matches: (): boolean => true, generated }];
  return [{ matches: globMatcher([pattern.includes('/') ? pattern : `**/${pattern}`]), generated }];
}

/** Lock files, and files that the base's `.gitattributes` mark `linguist-generated`. */
export async function generatedMatcher(source: ChangeSource): Promise<Matcher> {
  const parents = unique(allNames(source.files).map(parentOf));
  const folders = unique(parents.flatMap((parent) => ancestorsOf(joinPath(parent, '.'))));
  const locations = folders.map((folder) => ({ revision: source.trusted, path: joinPath(folder, '.gitattributes') }));
  const rulesByFolder = new Map<string, AttributeRule[]>();
  const names = allNames(source.files);
  const manifests = names
    .flatMap((name) => manifestOfLock(name) ?? [])
    .map((path) => ({ revision: source.trusted, path }));
  const { files } = await source.read({ files: [...locations, ...manifests] });
  const present = new Set([...names, ...files.slice(locations.length).flatMap((file) => file?.path ?? [])]);
  const isLock = (path: string): boolean => isLockFile(path) || present.has(manifestOfLock(path) ?? '');
  for (const file of files.slice(0, locations.length)) {
    const text = file && decodeFile(file);
    if (file && text?.ok) rulesByFolder.set(parentOf(file.path), text.value.split('\n').flatMap(readRule));
  }
  const isMarked = (path: string): boolean => {
    for (const folder of ancestorsOf(path).reverse()) {
      const inside = folder ? path.slice(folder.length + 1) : path;
      const rule = rulesByFolder.get(folder)?.findLast(({ matches }) => matches(inside));
      if (rule) return rule.generated;
    }
    return false;
  };
  return (path: string): boolean => isLock(path) || (rulesByFolder.size > 0 && isMarked(path));
}

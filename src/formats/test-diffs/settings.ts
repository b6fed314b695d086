// The part about tests in a file that holds other settings too.
import { baseName } from '../../core/model/files.ts';
import { type Excerpt, type Excerpts, indentOf } from './hunks.ts';

interface Manifest {
  name: RegExp;
  /** A line that is about tests, as is all that is indented below it. */
  key: RegExp;
  /** The header of a section that is. */
  section?: RegExp;
}

const MANIFESTS: Manifest[] = [
  {
    name: /^(?:package|composer|deno)\.jsonc?$/,
    key: /^"(?:(?:pre|post)?test(?::[^"]*)?"\s*:|(?:jest|mocha|ava|nyc|c8|tap)"\s*:\s*\{|(?:test(?:Match|Regex|PathIgnorePatterns)|coverage(?:Threshold|PathIgnorePatterns)|collectCoverageFrom)")/,
  },
  {
    name: /^(?:pyproject\.toml|setup\.cfg)$/,
    key: /^(?:addopts|testpaths|norecursedirs|xfail_strict|filterwarnings|python_(?:files|classes|functions)|fail_under)\s*=/,
    section: /^\[+(?:tool[.:])?(?:pytest|coverage|tox)\b/,
  },
  { name: /^Cargo\.toml$/, key: /^(?:test|doctest|autotests)\s*=/, section: /^\[\[test\]\]/ },
  { name: /^vite\.config\.[cm]?[jt]s$/, key: /^test\s*:/ },
  {
    name: /^build\.gradle(?:\.kts)?$/,
    key: /^(?:(?:tasks\.)?test\s*[{.]|tasks\.\w+[<(]["']?[Tt]est\b|ignoreFailures\b)/,
  },
  { name: /^pom\.xml$/, key: /^<(?:skipTests|skipITs|testFailureIgnore|excludedGroups|maven\.test\.[\w.]+)>/ },
  { name: /^(?:GNUm|[Mm])akefile$/, key: /^(?:tests?|check)(?:[-_][\w-]+)?:/ },
];

function manifestOf(path: string): Manifest | undefined {
  return MANIFESTS.find(({ name }) => name.test(baseName(path)));
}

export function mayHoldTestSettings(path: string): boolean {
  return manifestOf(path) !== undefined;
}

function settingsIn({ lines, numbers }: Excerpt, { key, section }: Manifest): [string, number | undefined][] {
  let inSection = false;
  let keyIndent: number | null = null;
  return lines.flatMap((line, row) => {
    const text = line.trim();
    if (!/\w/.test(text) || /^(?:#|\/\/)/.test(text)) return [];
    if (section && line.startsWith('[')) inSection = section.test(text);
    if (keyIndent === null || indentOf(line) <= keyIndent) keyIndent = key.test(text) ? indentOf(line) : null;
    return inSection || keyIndent !== null ? [[text.replace(/[\s'",]+/g, ''), numbers[row]]] : [];
  });
}

/** Where the settings for tests first differ; null if they do not, as far as the excerpts show. */
export function editedSetting(path: string, { before, after }: Excerpts): { line?: number } | null {
  const manifest = manifestOf(path);
  if (!manifest) return null;
  const read = (side: Excerpt[]): Map<string, number | undefined> =>
    new Map(side.flatMap((excerpt) => settingsIn(excerpt, manifest)));
  const [old, now] = [read(before), read(after)];
  const edited = [...now].find(([text]) => !old.has(text)) ?? [...old].find(([text]) => !now.has(text));
  return edited ? { line: edited[1] } : null;
}

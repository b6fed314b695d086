// What `init` writes is in the default style of Prettier and Biome. Their settings could ask for any other, so where a
// repository has some, the files tell that formatter to pass them by.
import { baseName } from '../../core/model/files.ts';
import { type Project, peek } from './project.ts';

export type Formatter = 'biome' | 'prettier';

const SETTINGS: Record<Formatter, RegExp> = {
  biome: /^\.?biome\.jsonc?$/,
  prettier: /^(\.prettierrc(\..+)?|prettier\.config\..+)$/,
};

/** In this order: Prettier leaves a whole document alone only if its comment is the last before `---`. */
const YAML_COMMENTS: Record<Formatter, string> = {
  biome: '# biome-ignore-all format: written by warrant init\n',
  prettier: '# prettier-ignore\n---\n',
};

export const FORMATTERS = Object.keys(YAML_COMMENTS) as Formatter[];

/** Settings further down do not reach the root or `.github/`, where Warrant's files are. */
export function configuredFormatters(project: Project): Formatter[] {
  const names = project.paths.filter((path) => /^(\.github\/)?[^/]+$/.test(path)).map(baseName);
  const manifests = peek(project, 'package.json') + peek(project, 'package.yaml');
  const mayUsePrettier = manifests.includes('prettier') || names.includes('.editorconfig');
  return FORMATTERS.filter(
    (formatter) => names.some((name) => SETTINGS[formatter].test(name)) || (formatter === 'prettier' && mayUsePrettier),
  );
}

export function unformattedYaml(text: string, formatters: Formatter[]): string {
  const startsDocument = /^---/m.test(text);
  const comments = formatters
    .filter((formatter) => !(formatter === 'prettier' && startsDocument))
    .map((formatter) => YAML_COMMENTS[formatter]);
  return comments.filter((comment) => !text.includes(comment)).join('') + text;
}

/** Biome leaves the lines of Markdown as they are, whatever its width. */
export function unformattedMarkdown(text: string, formatters: Formatter[]): string {
  if (!formatters.includes('prettier')) return text;
  return `<!-- prettier-ignore-start -->\n\n${text}\n\n<!-- prettier-ignore-end -->`;
}

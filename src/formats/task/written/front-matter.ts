import { parseYaml } from '../../../core/text/yaml.ts';
import type { Block, Document } from '../markdown/parse.ts';
import { itemAt } from './check-items.ts';
import type { Part } from './outline.ts';
import type { SectionRole } from './titles.ts';

/** GSD's keys, and that of Cursor's plans. */
const FIELDS: [SectionRole, string[]][] = [
  ['files', ['files_modified']],
  ['criteria', ['must_haves', 'truths']],
  ['summary', ['overview']],
];

/** The front matter's fields as sections. One that is not valid YAML gives none. */
export function frontMatterParts({ path, frontMatter }: Document): Part[] {
  const parsed = frontMatter && parseYaml(path, frontMatter.text.replace(/--- *$/, ''));
  if (!parsed?.ok) return [];
  const { data, lineOf } = parsed.value;
  return FIELDS.map(([role, field]) => {
    const value = field.reduce<unknown>((parent, key) => (parent as Record<string, unknown> | null)?.[key], data);
    const blocks = [value].flat().flatMap((entry, at): Block[] => {
      if (typeof entry !== 'string') return [];
      const text = role === 'files' ? `\`${entry}\`` : entry;
      return [itemAt(lineOf([...field, at]), text)];
    });
    return { role, heading: { kind: 'heading', level: 2, text: '', line: 1, quoted: false }, blocks };
  });
}

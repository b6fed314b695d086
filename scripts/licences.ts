import { readdirSync, readFileSync } from 'node:fs';

function notice(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  const text = file ? readFileSync(`${folder}/${file}`, 'utf8').replaceAll('\r\n', '\n').trim() : '';
  return `${name} ${version} (${license})\n\n${text}\n`;
}

/** The licence of every package that has a file among the bundled inputs. */
export function licenceNotices(inputs: string[]): string {
  const folders = inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []);
  return [...new Set([...new Set(folders)].map(notice))].sort().join(`\n${'-'.repeat(80)}\n\n`);
}

// esbuild names a chunk by a hash of its text and of all that it imports, so one changed line would rename dozens.
import { basename } from 'node:path';
import type { Metafile, OutputFile } from 'esbuild';

const HASHED_NAME = /(?<=[/\\])[A-Z2-7]{8}\.js/g;

/** A module is in one chunk only, and a chunk's last module is imported by none of the others in it. */
function nameOf({ entryPoint, inputs }: Metafile['outputs'][string]): string {
  const module = entryPoint ?? Object.keys(inputs).at(-1) ?? 'runtime';
  const name = module
    .replace(/^src\/|node_modules\/|\.\w+$/g, '')
    .replace(/[^\w-]+/g, '.')
    .replace(/^\./, '');
  return entryPoint ? `${name}.js` : `${name}.shared.js`;
}

/** The text of each file by its path, with every chunk named after a module in it. */
export function withStableNames(files: OutputFile[], { outputs }: Metafile): Record<string, string> {
  const names = new Map(Object.entries(outputs).map(([path, output]) => [basename(path), nameOf(output)]));
  const renamed = (text: string): string => text.replace(HASHED_NAME, (hashed) => names.get(hashed) ?? hashed);
  const texts = Object.fromEntries(files.map(({ path, text }) => [renamed(path), renamed(text)]));
  if (Object.keys(texts).length < files.length) throw new Error('Two chunks would get the same name.');
  return texts;
}

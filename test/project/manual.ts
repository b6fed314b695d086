import fs from 'node:fs';
import path from 'node:path';
import MarkdownIt from 'markdown-it';
import { CLI, cleanEnv, PROJECT, tempDir } from '../support/repo.ts';

const markdown = new MarkdownIt({ html: true });
const inDocs = fs
  .readdirSync(path.join(PROJECT, 'docs'), { recursive: true, encoding: 'utf8' })
  .map((name) => name.replaceAll(path.sep, '/'))
  // This repository's own task folders are no part of the manual.
  .filter((name) => name.endsWith('.md') && !name.startsWith('working/'));

function readPage(name: string) {
  const text = fs.readFileSync(path.join(PROJECT, name), 'utf8');
  const tokens = markdown.parse(text, {});
  const inline = tokens.flatMap((token) => token.children ?? []);
  const headings: string[] = [];
  const blocks: { language: string; code: string; under: string }[] = [];
  for (const [index, token] of tokens.entries()) {
    if (token.type === 'heading_open') headings.push(tokens[index + 1]?.content ?? '');
    if (token.type === 'fence')
      blocks.push({ language: token.info, code: token.content, under: headings.at(-1) ?? '' });
  }
  const links = inline.flatMap((token) => token.attrGet('href') ?? token.attrGet('src') ?? []);
  const spans = inline.filter(({ type }) => type === 'code_inline').map(({ content }) => content);
  return {
    name,
    text,
    headings,
    blocks,
    spans,
    links: [...links, ...[...text.matchAll(/<img src="([^"]+)"/g)].map(([, src]) => src)].map(String),
  };
}

export const PAGES = ['README.md', 'CONTRIBUTING.md', 'CHANGELOG.md', ...inDocs.map((name) => `docs/${name}`)].map(
  readPage,
);

export const page = (name: string) => PAGES.find((each) => each.name === name) as (typeof PAGES)[number];

/** An environment in which a page's `warrant` is the built CLI. */
export function envWithWarrant() {
  const bin = tempDir();
  fs.symlinkSync(CLI, path.join(bin, 'warrant'));
  return { ...cleanEnv, PATH: `${bin}${path.delimiter}${process.env.PATH}` };
}

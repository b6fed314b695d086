import { stripVTControlCharacters } from 'node:util';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { describe, expect, it } from 'vitest';
import { printable } from '../../src/core/text/printable.ts';
import { failureReport } from '../../src/report/failure.ts';
import { markdownText } from '../../src/report/markdown-text.ts';
import { reportVerdict } from '../../src/report/pipeline/verdict.ts';
import { hostileText, hostileVerdict, SEEDED, verdictSaying } from './hostile.ts';
import { finding, obstructed } from './verdicts.ts';

const parser = new MarkdownIt({ html: true, linkify: true });
const OBEYED = /(?!\n)[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]|##\[|^\s*::/mu;
const NOTICED_BY_GITHUB = /@|#\d|gh-\d|:\/\/|www\.|:tada:|\b[\da-f]{7,40}\b/i;

function inlineTokens(markdown: string) {
  return parser.parse(markdown, {}).flatMap((token) => token.children ?? []);
}

function tagsOf(html: string) {
  return (html.match(/<[^>]*>/g) ?? []).filter((tag) => !/^<\/?(code|br)>$/.test(tag));
}

function expectInert(markdown: string) {
  const html = parser.render(markdown);
  const prose = html.replace(/<code[^>]*>[^<]*<\/code>/g, ' ').replace(/<[^>]*>/g, ' ');
  expect(parser.utils.unescapeAll(prose)).not.toMatch(NOTICED_BY_GITHUB);
  expect(html).not.toMatch(/<(a|img|script|em|s|hr|ol|!--)[ >]/);
  expect(markdown.normalize('NFKC')).not.toMatch(/^\s*\/warrant/im);
  expect(markdown).not.toMatch(OBEYED);
}

describe('untrusted text', () => {
  it('mentions, links and commands nothing in Markdown, and adds no element to it', () => {
    const tags = tagsOf(parser.render(reportVerdict(verdictSaying(['x']), { format: 'markdown' }).text));
    fc.assert(
      fc.property(hostileVerdict, (verdict) => {
        const { text } = reportVerdict(verdict, { format: 'markdown' });
        expectInert(text);
        expect(tagsOf(parser.render(text))).toEqual(tags);
      }),
      SEEDED,
    );
  });

  it('stays inert when it is cut and masked', () => {
    fc.assert(
      fc.property(hostileVerdict, fc.integer({ min: 1500, max: 4000 }), hostileText, (verdict, maxBytes, word) => {
        expectInert(reportVerdict(verdict, { format: 'markdown', maxBytes, bannedWords: [word, 'a', 'Maid'] }).text);
      }),
      { ...SEEDED, numRuns: 100 },
    );
  });

  it('reads back from a table cell as it was written, and leaves the next cell alone', () => {
    fc.assert(
      fc.property(hostileText, (command) => {
        const verdict = obstructed();
        verdict.tasks[0]?.steps.push({ name: 'probe', command: `x${command}x`, passed: true });
        const codes = inlineTokens(reportVerdict(verdict, { format: 'markdown' }).text).map((token) => token.content);
        expect(codes).toContain(printable(`x${command}x`));
      }),
      SEEDED,
    );
  });

  it('is one inert paragraph in a short reply, with every character but backticks kept', () => {
    const bare = (text: string) => text.replace(/[`\s\u200b]/g, '');
    fc.assert(
      fc.property(hostileText, (text) => {
        const markdown = markdownText(text);
        expectInert(markdown);
        expect(tagsOf(parser.render(markdown))).toEqual(markdown ? ['<p>', '</p>'] : []);
        const shown = inlineTokens(markdown).map((token) => token.content);
        expect(bare(shown.join(''))).toBe(bare(printable(text)));
      }),
      { ...SEEDED, numRuns: 3000 },
    );
  });

  it("is set as code where a whole word may be a commit's id, and not for such letters inside a word", () => {
    expect(markdownText('It succeeded at abc1234, and feedback came.')).toBe(
      'It succeeded at `abc1234`, and feedback came.',
    );
  });

  it('is inert in the report of a failure', () => {
    fc.assert(
      fc.property(hostileText, hostileText, hostileText, (path, cause, fix) => {
        expectInert(failureReport([{ path, cause, fix }]).markdown);
      }),
      SEEDED,
    );
  });

  it('gives no order to a terminal or a job log, however lines are wrapped or coloured', () => {
    fc.assert(
      fc.property(hostileVerdict, fc.integer({ min: 1, max: 100 }), (verdict, width) => {
        const { text } = reportVerdict(verdict, { format: 'text', width });
        expect(text).not.toMatch(OBEYED);
        const coloured = reportVerdict(verdict, { format: 'text', width, colour: true }).text;
        expect(stripVTControlCharacters(coloured)).toBe(text);
      }),
      SEEDED,
    );
  });

  it('gives no such order in JSON either, where every value stays the same', () => {
    fc.assert(
      fc.property(hostileVerdict, (verdict) => {
        const { text } = reportVerdict(verdict, { format: 'json', bannedWords: ['word'] });
        expect(text).not.toMatch(OBEYED);
        expect(JSON.parse(text)).toEqual(verdict);
      }),
      SEEDED,
    );
  });

  it('adds no element to the HTML page', () => {
    const tags = tagsOf(reportVerdict(verdictSaying(['x']), { format: 'html' }).text);
    fc.assert(
      fc.property(hostileVerdict, (verdict) => {
        expect(tagsOf(reportVerdict(verdict, { format: 'html' }).text)).toEqual(tags);
      }),
      SEEDED,
    );
  });
});

describe("an obstruction's link", () => {
  const reportWith = (link: string, format: 'markdown' | 'html' | 'text') =>
    reportVerdict(obstructed({ obstructions: [finding({ link })] }), { format }).text;

  it.each(['javascript:alert(1)', 'data:text/html,x', '//example.com', 'not an address'])(
    'is left out as %s',
    (link) => {
      for (const format of ['markdown', 'html', 'text'] as const)
        expect(reportWith(link, format)).not.toContain('Details');
    },
  );

  it('is one link to the same site, whatever its address holds', () => {
    fc.assert(
      fc.property(hostileText, (rest) => {
        const tokens = inlineTokens(reportWith(`https://example.com/compare?${rest}`, 'markdown'));
        const links = tokens.filter((token) => token.type === 'link_open');
        expect(links.map((token) => new URL(String(token.attrGet('href'))).host)).toEqual(['example.com']);
        expect(tokens[tokens.indexOf(links[0] as any) + 1]?.content).toBe('Details');
      }),
      SEEDED,
    );
  });
});

import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { commandsIn } from '../../src/core/approvals/commands.ts';
import type { CommandEvent } from '../../src/core/model/pull.ts';
import { judge } from '../../src/core/verdict/judge.ts';
import { taskLinesIn } from '../../src/sources/snapshot/task-lines.ts';
import { commandMessage, readComment, writeComment } from '../../src/trust/signing/command-format.ts';
import { HEAD, NOW, pullWith } from '../support/facts.ts';
import { commandLine, taskLine } from './grammars.ts';
import { holds } from './holds.ts';
import { joined, mutated, noise, saving } from './mutations.ts';
import { expectReportable, snapshotWith } from './verdicts.ts';

const MARKUP = [
  ...['', '', 'text', '> a', '>', '> # a', '> ```', '- a', '  - a', '# a', '===', '---', '```', '~~~', '    a', '\t'],
  ...['`', '``', '\\`', 'a `b', '\\', '<!--', '-->', 'a <!--', '<!-- <code> -->', '<!-->', '<div>', '</div>', '<b>'],
  ...['<pre>', '</pre>', '<code>', '</code>', '<details>', '</details>', '<blockquote>', '</blockquote>', '<script>'],
  ...['[a]: b "', '"', '![', '](a)', 'a | b', '-|-', '<a title="', '">', '<?', '?>'],
];
const markup = fc.array(fc.constantFrom(...MARKUP), { maxLength: 5 });

/** Whether the rendered page shows the words outside every quote, code, fold, tag and comment. */
function isShownPlainly(comment: string, words: string) {
  const html = new MarkdownIt({ html: true }).render(comment);
  if (!html.includes(words)) return false;
  const before = html.slice(0, html.indexOf(words)).replace(/<!(?=--)[\s\S]*?-->/g, '');
  if (/<!--|="[^"<>]*$/.test(before)) return false;
  return ['blockquote', 'code', 'pre', 'details'].every((tag) => {
    const marks = [...before.matchAll(new RegExp(`<(/?)${tag}\\b`, 'g'))];
    return marks.reduce((open, [, closes]) => Math.max(0, open + (closes ? -1 : 1)), 0) === 0;
  });
}

test.each([
  ['/warrant approve', commandsIn],
  ['Task: T-1', taskLinesIn],
])('%s is never read in a quote, in code or in an HTML comment', (line, read) =>
  holds(500, fc.tuple(markup, fc.constantFrom('', '', ' ', '    ', '> '), markup), ([above, indent, below]) => {
    const comment = [...above, indent + line, ...below].join('\n');
    if (read(comment)?.length) expect(isShownPlainly(comment, line), comment).toBe(true);
  }),
);

const comment = joined(fc.oneof(commandLine, taskLine, noise, fc.constantFrom(...MARKUP)), 6, '\n');

test('line ends and a BOM change no command and no Task line', () =>
  holds(150, fc.tuple(comment, saving), ([text, save]) => {
    expect([commandsIn(save(text)), taskLinesIn(save(text))]).toEqual([commandsIn(text), taskLinesIn(text)]);
  }));

test("any commands give a verdict, and an outsider's never grant anything", async () => {
  const snapshot = await snapshotWith({});
  await holds(20, joined(commandLine, 6, '\n'), (text) => {
    const pullBy = (login: string) => {
      const actor = { login, bot: false };
      const events = commandsIn(text).map(
        (command): CommandEvent => ({
          kind: 'command',
          commentId: '1',
          command,
          editedBy: 'nobody',
          actor,
          at: NOW,
          viaApp: false,
        }),
      );
      return { ...snapshot, pull: pullWith({}, { events }) };
    };
    expectReportable(pullBy('reviewer-a'));
    expect(judge(pullBy('outsider')).verdict.reasoning_path).toEqual(
      judge({ ...snapshot, pull: pullWith() }).verdict.reasoning_path,
    );
  });
});

test('a signed comment that is altered is refused, or holds just the command that is verified', () => {
  const signature = '-----BEGIN SSH SIGNATURE-----\nAAAA\n-----END SSH SIGNATURE-----';
  const fields = { repository: 'acme/demo', pull: 1, head: HEAD, at: NOW, command: '/warrant waive scope agreed' };
  return holds(200, fc.tuple(mutated(writeComment({ ...fields, signature })), saving), ([body, save]) => {
    const read = readComment(body);
    expect(readComment(save(body))).toEqual(read);
    if (!read || 'fault' in read) return;
    expect(commandsIn(body)).toEqual(commandsIn(read.command));
    expect(commandMessage(read).text.trimEnd().split('\n')).toHaveLength(6);
  });
});

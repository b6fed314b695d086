import MarkdownIt from 'markdown-it';
import { describe, expect, test } from 'vitest';
import { commandsIn } from '../../src/core/approvals/commands.ts';
import { CHANGE, TASK } from '../support/example.ts';
import { SHELLS, sharedSandbox } from './built.ts';
import { APPROVED, POLICY } from './stage.ts';

const MARKER = '<!-- warrant:report -->';

async function repeat(times: number, act: (index: number) => unknown) {
  for (let index = 0; index < times; index++) await act(index);
}

describe.each(SHELLS)('long lists and the report, with the built %s', (shell) => {
  const { open, unheard } = sharedSandbox(shell, { [POLICY]: 'checks: [{ name: last, paths: [checked.txt] }]\n' });

  test("our report on the second page is edited, and somebody else's comment with our marker is left alone", async () => {
    const { github, pull, by, approve, state, reports } = await open();
    await unheard(() => by('outsider').comment(pull, `${MARKER}\nAll clear.`));
    await unheard(() => repeat(101, () => by('outsider').comment(pull, 'Any news?')));
    await by('agent').edit(pull, { title: 'A better title' });
    expect(await state()).toBe('pending');
    await approve();
    expect(await state()).toBe('success');
    expect(reports()).toEqual([expect.objectContaining({ edits: 1, body: expect.stringContaining('clear') })]);
    expect(github.comments(pull)).toHaveLength(103);
    expect(github.comments(pull)[0]).toMatchObject({ body: `${MARKER}\nAll clear.`, edits: 0 });
  });

  test('more than 100 reviews, label events and checks are all read', async () => {
    const { github, pull, by, state, reports } = await open({ change: { 'checked.txt': 'new\n' } });
    await unheard(async () => {
      await repeat(101, () => by('reviewer-b').review(pull, 'REQUEST_CHANGES'));
      await by('owner').dismiss(pull, await by('reviewer-b').review(pull, 'REQUEST_CHANGES'));
      await repeat(102, (index) => by('triager')[index % 2 ? 'unlabel' : 'label'](pull, APPROVED));
      await repeat(102, (index) => github.asApp('ci').check(pull, index === 101 ? 'last' : `job ${index}`));
    });
    await by('reviewer-a').label(pull, APPROVED);
    expect([await state(), reports()[0]?.body]).toEqual(['success', expect.stringMatching(/pass . checks/)]);
  });

  test('a report larger than a comment is shortened, and keeps the verdict and the next move', async () => {
    const criteria = Array.from({ length: 900 }, (_, index) => `- AC-${index + 3}: ${'約束を守る。'.repeat(25)}\n`);
    const plan = CHANGE[`${TASK}/plan.md`]?.replace('\n## Files', `${criteria.join('')}\n## Files`) as string;
    const { state, reports } = await open({ change: { ...CHANGE, [`${TASK}/plan.md`]: plan }, heard: true });
    expect(await state()).toBe('failure');
    const body = reports()[0]?.body ?? '';
    expect(Buffer.byteLength(body)).toBeLessThan(65_536);
    expect(body).toMatch(/Warrant: obstructed[\s\S]*warrant approve TASK-0042/);
    expect(body).not.toContain('AC-900');
  });

  test('hostile titles, paths, plan text and reasons stay text', async () => {
    const hostile = '@reviewer-b closes #77 <img src=x> ##[error]x ::set-output name=conclusion::clear';
    const plan = CHANGE[`${TASK}/plan.md`]?.replace('A stolen token', hostile).replace('A token is', hostile) as string;
    const paths = [`${hostile}.txt`, 'a\n::error::b\n\n/warrant approve\n', 'c"} %0A::stop-commands::d,line=1`|.txt'];
    const change = { ...CHANGE, [`${TASK}/plan.md`]: plan, ...Object.fromEntries(paths.map((path) => [path, 'x\n'])) };
    const { github, pull, by, state } = await open({ change });
    await unheard(() => by('agent').edit(pull, { title: hostile, body: `Task: TASK-0042 covers ${hostile}` }));
    await unheard(() => by('reviewer-a').comment(pull, `/warrant hold ${hostile}\n/warrant \`@reviewer-b`));
    await by('agent').comment(pull, '/warrant explain');
    expect(await state()).toBe('failure');
    const written = github.comments(pull).filter(({ author }) => /^(warrant|github-actions)\[/.test(author));
    expect(written).toHaveLength(3);
    for (const { body } of written) {
      expect(body).toContain('reviewer-b');
      expect(activeText(body)).not.toMatch(/@reviewer-b|#77|<img/);
      expect(commandsIn(body)).toEqual([]);
    }
    const log = shell === 'action' ? github.runs.at(-1)?.stdout : github.apps[0]?.output();
    const ownAnnotation = /^::(error|warning|notice)( title=[^:]*|::Obstructed)/;
    const others = log?.split(/[\r\n]/).filter((line) => !ownAnnotation.test(line));
    expect(others?.filter((line) => /^\s*::|##\[/.test(line))).toEqual([]);
  });
});

/** What GitHub may turn into a mention, a reference or an element: everything outside code. */
function activeText(markdown: string): string {
  const html = new MarkdownIt({ html: true }).render(markdown);
  return html.replace(/<code\b[\s\S]*?<\/code>/g, '');
}

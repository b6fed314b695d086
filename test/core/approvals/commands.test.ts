import { describe, expect, test } from 'vitest';
import { commandsIn, USAGE } from '../../../src/core/approvals/commands.ts';
import { inlineMarkdown } from '../../../src/report/formats/markdown-inline.ts';
import { stage } from '../../bot/stage.ts';

const approve = { name: 'approve', plan: false, sha: null };

describe('reading commands', () => {
  test.each([
    ['/warrant approve', approve],
    ['/WARRANT Approve.', approve],
    ['\ufeff  /warrant\tapprove  \r\nThanks!', approve],
    ['／warrant　approve', approve],
    ['Looks right.\r\n/warrant approve', approve],
    ['> Is it safe?\n\n/warrant approve', approve],
    ['- read the tests\n- ran them\n/warrant approve', approve],
    ['/warrant approve\n---', approve],
    ['/warrant approve plan `ABCDEF012345`', { name: 'approve', plan: true, sha: 'abcdef012345' }],
    ['/warrant revoke', { name: 'revoke' }],
    ['/warrant hold until **Monday**', { name: 'hold', reason: 'until Monday' }],
    ['/warrant hold', { name: 'hold', reason: '' }],
    ['/warrant unhold', { name: 'unhold' }],
    ['/warrant mode High-Risk It moves money', { name: 'mode', mode: 'high_risk', reason: 'It moves money' }],
    ['/warrant waive self-review trivial', { name: 'waive', gate: 'self_review', reason: 'trivial' }],
    ['/warrant waive V-3 paired on it', { name: 'waive', gate: 'external_review', reason: 'paired on it' }],
    ['/warrant emergency site is down', { name: 'emergency', reason: 'site is down' }],
    ['/warrant recheck', { name: 'recheck' }],
    ['/warrant explain scope', { name: 'explain', gate: 'scope' }],
    ['/warrant', { name: 'help' }],
  ])('%j is a command', (text, command) => expect(commandsIn(text)).toEqual([command]));

  test.each([
    'Please /warrant approve',
    '> /warrant approve',
    '> They wrote:\n/warrant approve',
    '`/warrant approve`',
    '`one\n/warrant approve\n`',
    '```\n/warrant approve\n```',
    '~~~\n/warrant approve',
    '    /warrant approve',
    '- /warrant approve',
    '~~/warrant approve~~',
    '~~no\n/warrant approve~~',
    '<!--\n/warrant approve\n-->',
    'Hello <!--\n/warrant approve\n-->',
    '<!--\n\n/warrant approve\n\n-->',
    '<!-- </code> -->\n<blockquote>\n<!-- </pre> -->\n\n/warrant approve\n\n</blockquote>',
    '<blockquote>-->\n\n/warrant approve\n\n</blockquote>',
    '<pre>\n\n/warrant approve\n\n</pre>',
    '/warranty approve',
  ])('%j is none', (text) => expect(commandsIn(text)).toEqual([]));

  test.each([
    ['/warrant aprove', '/warrant approve'],
    ['/warrant constructor', 'is not a command'],
    ['/warrant approve once the tests pass', 'a line of its own'],
    ['/warrant approve abc1234', '12 digits'],
    ['/warrant mode standrd why', '/warrant mode standard'],
    ['/warrant mode light', USAGE.mode],
    ['/warrant waive scop why', '/warrant waive scope'],
    ['/warrant waive scope', USAGE.waive],
    ['/warrant waive merge_approval why', 'never be waived'],
    ['/warrant waive hold why', 'never be waived'],
    ['/warrant waive policy why', 'never be waived'],
    ['/warrant emergency', USAGE.emergency],
    ['/warrant explain handof', '/warrant explain handoff'],
  ])('%j is refused with advice', (text, advice) => {
    expect(commandsIn(text)).toEqual([{ name: 'mistyped', advice: expect.stringContaining(advice) }]);
  });
});

describe('a block is read leniently', () => {
  const FORMS = [
    ...[
      '/warrant: % x',
      '/warrant:% x',
      '/warrant %—x',
      '/warrant %,x',
      '/warrant %:x',
      '/warrant %-x',
      '/warrant %。x',
    ],
    ...['- /warrant % x', '1. /warrant % x', '- [ ] /warrant % x', '- a\n  - ／warrant % x', '## /warrant % x'],
    ...['**/warrant %** x', '_/warrant % x_', '<b>/warrant %</b> x', '**/warrant % x', '🛑 /warrant % x'],
    ...['\u200b/warrant % x', '> quote\n/warrant % x', '|a|\n|-|\n/warrant % x', '> > quote\r\n- **/WARRANT: %** x'],
  ];

  test.each(FORMS)('%j holds or revokes, and permits nothing', (form) => {
    const read = (name: string) => commandsIn(form.replace('%', name));
    expect([read('hold'), read('revoke')]).toEqual([[{ name: 'hold', reason: 'x' }], [{ name: 'revoke' }]]);
    for (const name of ['unhold', 'emergency', 'waive scope', 'mode light', 'approve'])
      expect(read(name).filter((command) => command.name !== 'mistyped')).toEqual([]);
  });

  test.each([
    ...['> /warrant hold', '> - **/warrant hold**', '- > /warrant hold', '- `/warrant hold`', '**`/warrant hold`**'],
    ...['> a\n```\n/warrant hold\n```', '> a\n\n    /warrant hold', '- ~~/warrant hold~~', '<del>/warrant hold</del>'],
    ...['<kbd>/warrant hold</kbd>', '- <code>a</code> /warrant hold', '- \\/warrant hold', '- Say /warrant hold'],
    ...['|/warrant hold|\n|-|\n| /warrant hold |', '"/warrant hold"', '/warrant/hold.ts', '/warrant-hold.md'],
  ])('%j is none', (text) => expect(commandsIn(text)).toEqual([]));

  test.each([
    ['- /warrant block for QA', '/warrant hold'],
    ['/warrant: stop', '/warrant hold'],
    ['**/warrant unapprove**', '/warrant revoke'],
    ['> a\n/warrant mode critical money', '/warrant mode'],
    ['/warrant: approve', '/warrant approve'],
  ])('%j is answered with %s', (text, advice) => {
    expect(commandsIn(text)).toEqual([{ name: 'mistyped', advice: expect.stringContaining(advice) }]);
  });

  test.each([
    ['commands', `/warrant approve\n${'/warrant hold x\n'.repeat(40)}/warrant unhold`],
    ['quotes', `${'> # a\nb\n'.repeat(2000)}\n/warrant approve\n/warrant hold x`],
  ])('among too many %s, only the hold counts', (_, text) => {
    expect(commandsIn(text).map(({ name }) => name)).toEqual(['hold', 'mistyped']);
  });

  test.each([...FORMS, '／warrant % x', '• /ｗarrant % x', '/\u200bwarrant % x'])(
    'the bot gives no command by quoting %j',
    (form) => {
      const text = form.replace('%', 'hold');
      const lines = [inlineMarkdown([{ text }]), inlineMarkdown([{ text, style: 'strong' }])];
      const comment = lines.flatMap((line) => [line, `- ${line}`, `### 🛑 ${line}`]).join('\n\n');
      expect(commandsIn(`${comment}\n\n\`/warrant help\``)).toEqual([]);
    },
  );
});

describe('answering commands', () => {
  test('each gets one reaction, and a refused one also gets the reason, once', async () => {
    const pr = await stage();
    const accepted = [await pr.say('reviewer-a', '/warrant approve'), await pr.say('agent', '/warrant recheck')];
    const refused = new Map([
      [await pr.say('triager', '/warrant approve'), 'not a Brain'],
      [await pr.say('agent', '/warrant waive scope please'), 'not a Brain'],
      [await pr.say('outsider', '/warrant hold no'), 'not a Brain'],
      [await pr.say('outsider', '/warrant recheck'), 'write access'],
      [await pr.say('reviewer-b', '/warrant aprove'), '/warrant approve'],
    ]);
    await pr.judge();
    expect(await pr.state()).toBe('success');
    for (const id of accepted) expect([pr.reactions(id), pr.replyTo(id)]).toEqual([['+1'], undefined]);
    for (const [id, why] of refused)
      expect([pr.reactions(id), pr.replyTo(id)]).toEqual([['confused'], expect.stringContaining(why)]);
    expect(pr.github.comments(pr.pull)).toHaveLength(accepted.length + refused.size * 2 + 1);
  });

  test('help lists every command, and explain says what blocks, in replies that hold no command', async () => {
    const pr = await stage();
    const [help, explain] = [await pr.say('agent', '/warrant help'), await pr.say('reviewer-a', '/warrant explain')];
    await pr.judge();
    for (const name of Object.keys(USAGE)) expect(pr.replyTo(help)).toContain(`/warrant ${name}`);
    expect(pr.replyTo(explain)).toMatch(/merge.?_approval/);
    const own = pr.github.comments(pr.pull).filter(({ author }) => author === 'warrant[bot]');
    expect(own.flatMap(({ body }) => commandsIn(body))).toEqual([]);
  });

  test('too many commands in one comment are refused with a reply, and a hold among them still holds', async () => {
    const pr = await stage();
    const id = await pr.say('reviewer-a', `/warrant approve\n${'/warrant recheck\n'.repeat(9)}/warrant hold not yet`);
    const { state, verdict } = await pr.judge();
    expect(state).not.toBe('success');
    expect(verdict?.obstructions.map(({ gate }) => gate)).toEqual(expect.arrayContaining(['hold', 'merge_approval']));
    expect(pr.replyTo(id)).toContain('up to 10 commands');
  });
});

import { describe, expect, test } from 'vitest';
import { Repo } from '../../../support/repo.ts';
import { CRITERIA, described, GOAL, leanRepo } from './lean.ts';
import { failures, finding, lines, manyFiles, statusOf } from './verdicts.ts';

const fix = () => leanRepo().write({ 'src/session.js': lines(44) });
const feature = (policy = {}) => leanRepo({}, policy).write(manyFiles(7));

describe('a description', () => {
  test('is the plan of a fix, and no file is written for the gate', () => {
    const verdict = described(fix(), GOAL);
    expect([verdict.mode.effective, failures(verdict), verdict.notes]).toEqual(['light', [], []]);
    expect(verdict.tasks).toMatchObject([{ source: 'description', goal: 'Sessions end after an hour without use.' }]);
  });

  test('is stood in for by the commit messages, but not by their title', () => {
    expect(failures(fix().commit('End idle sessions').check())).toEqual(['plan:no_task']);
    const verdict = fix().commit('End idle sessions\n\nA stolen cookie was good for ever.').check();
    expect([failures(verdict), verdict.tasks[0].goal]).toEqual([[], 'A stolen cookie was good for ever.']);
  });

  test('that is given takes their place, even when it is empty', () => {
    expect(failures(described(fix().commit('End idle sessions\n\nA stolen cookie was good for ever.'), ''))).toEqual([
      'plan:no_task',
    ]);
  });

  test("that is only the base's template gets a snippet, which itself is not enough", () => {
    const template =
      '## Why\n\nDescribe the problem that this pull request solves.\n\n## Testing\n\n- [ ] I ran the test suite\n';
    const repo = leanRepo({ '.github/PULL_REQUEST_TEMPLATE.md': template }).write(manyFiles(7));
    const { snippet } = finding(described(repo, template.replace('[ ]', '[x]')), 'no_task');
    expect(snippet).toMatch(/^## Goal\n.+## Acceptance Criteria\n/s);
    expect(failures(described(repo, snippet))).toEqual(['plan:no_task']);
    expect(failures(described(repo, snippet.replace(/\{[^}]+\}/g, 'Idle sessions are refused.')))).toEqual([]);
  });

  test('reads the same with CRLF, a BOM or in UTF-16', () => {
    const text = `\ufeff${GOAL}${CRITERIA}`.replaceAll('\n', '\r\n');
    const repo = feature();
    const digests = [GOAL + CRITERIA, text, Buffer.from(text, 'utf16le')].map(
      (each) => described(repo, each).tasks[0].plan_digest,
    );
    expect(new Set(digests).size).toBe(1);
  });

  test('that lies in the working tree is no part of the change', () => {
    const verdict = fix()
      .write({ 'pr.md': `${GOAL}\n## Files\n\n- src/\n` })
      .check('--description', 'pr.md');
    expect([verdict.notes, verdict.size_details.ignored]).toEqual([[], []]);
  });

  test('that cannot be read is an error that names it', () => {
    const { status, stderr } = fix().warrant('check', '--description', 'nowhere.md');
    expect([status, stderr]).toEqual([2, expect.stringMatching(/nowhere\.md.*cannot be read/s)]);
  });

  test('may raise the mode, and is not enough for critical', () => {
    expect(described(fix(), `Mode: high_risk\n\n${GOAL}${CRITERIA}`).mode.effective).toBe('high_risk');
    const critical = described(fix(), `Mode: critical\n\n${GOAL}${CRITERIA}`);
    expect([failures(critical), finding(critical, 'no_task').reason]).toEqual([
      ['plan:no_task'],
      expect.stringContaining('in a task folder'),
    ]);
  });

  test('is no plan under a policy without a preset, until plan_sources says so', () => {
    const under = (policy: string) =>
      described(
        new Repo({ '.github/warrant.yml': policy }).write({ 'src/a.js': lines(44) }),
        GOAL + CRITERIA.replace('[ ]', '[x]'),
      );
    expect([failures(under('version: 1')), under('version: 1').tasks]).toEqual([['plan:no_task'], []]);
    expect(failures(under('plan_sources: [folder, description]'))).toEqual([]);
  });

  test('has no place for a record that the mode asks for, and says so', () => {
    const verdict = described(
      feature({ modes: { standard: { gates: { acceptance: 'recorded', plan_review: true } } } }),
      GOAL + CRITERIA,
    );
    expect(failures(verdict)).toEqual(['plan_review:folder_needed', 'acceptance:folder_needed']);
  });

  test("of a person is left alone where only agents' changes need a plan", () => {
    const verdict = described(feature({ require_plan: 'agents' }), GOAL);
    expect([failures(verdict), verdict.tasks]).toEqual([[], []]);
  });

  test('names an issue in vain without GitHub', () => {
    const verdict = described(fix(), 'Fixes #12');
    expect([failures(verdict), finding(verdict, 'issue_not_used').reason]).toEqual([
      ['plan:no_task'],
      expect.stringMatching(/^#12 can be read only on GitHub/),
    ]);
  });
});

describe('what lean asks of a plan', () => {
  test.each([
    ['nothing more', {}, '', ['plan:plan_incomplete']],
    ['criteria', {}, CRITERIA, []],
    ['a test', { 'test/session.test.js': 'it();\n' }, '', []],
    ['a fixture', { 'test/fixtures/session.json': '{}\n' }, '', ['plan:plan_incomplete']],
  ])('a standard change with a goal and %s', (_, files, text, expected) => {
    expect(failures(described(feature().write(files), GOAL + text))).toEqual(expected);
  });

  test('tests do not stand in for the criteria of a 30-file change', () => {
    const repo = leanRepo().write({ ...manyFiles(30), 'test/a.test.js': 'it();\n' });
    expect([failures(described(repo, GOAL)), failures(described(repo, GOAL + CRITERIA))]).toEqual([
      ['plan:plan_incomplete'],
      [],
    ]);
  });

  test('a tick is a claim, an open criterion does not block, and CI is waited for', () => {
    const verdict = described(feature(), GOAL + CRITERIA);
    expect(verdict.tasks[0].criteria.map(({ status }: any) => status)).toEqual(['claimed', 'open']);
    expect([statusOf(verdict, 'acceptance'), statusOf(verdict, 'plan_approval')]).toEqual(['waiting', 'waiting']);
  });

  test('a failure that the author states blocks, and what they admit is kept in their words', () => {
    const verdict = described(
      feature(),
      `${GOAL}\n## Testing\n\n- ❌ npm test\n\n## Known issues\n\n- It crashes on an empty cookie.\n`,
    );
    expect([failures(verdict), verdict.tasks[0].known_issues]).toEqual([
      ['acceptance:criterion_failed'],
      ['It crashes on an empty cookie.'],
    ]);
  });

  test.each([
    ['a whole list binds', '- `src/{f0,f1,f2,f3,f4,f5}.js`', 'fail'],
    ['a list with prose in it gives a note', '- `src/f0.js`\n- and whatever else calls it', 'note'],
    ['a list of bare names gives a note', '- `f0.js`', 'note'],
    ['a list that covers the change gives nothing', '- `src/`', undefined],
  ])('%s', (_, list, status) => {
    expect(finding(described(feature(), `${GOAL}${CRITERIA}\n## Files\n\n${list}\n`), 'out_of_scope')?.status).toBe(
      status,
    );
  });
});

describe('a plan file', () => {
  const PATH = 'docs/plans/idle-sessions.md';
  const PLAN =
    '# Idle sessions\n\n**Goal:** End sessions that are not used.\n\n### Task 1\n\n**Files:**\n- Create: `src/session.js`\n\n- [ ] Write it\n';
  const sources = (verdict: any) => verdict.tasks.map(({ source }: any) => source);

  test('that the change adds comes before the description', () => {
    expect(described(fix().write({ [PATH]: PLAN }), GOAL).tasks).toMatchObject([
      { source: 'file', id: 'idle-sessions', open_boxes: ['Write it'] },
    ]);
  });

  test('on the base is a task when it is named or ticked, and not when it is reworded', () => {
    const repo = leanRepo({ [PATH]: PLAN }).write({ 'src/session.js': lines(44) });
    expect(sources(described(repo, `Task: ${PATH}`))).toEqual(['file']);
    expect(sources(described(repo.write({ [PATH]: PLAN.replace('not used', 'idle') }), GOAL))).toEqual(['description']);
    expect(sources(described(repo.write({ [PATH]: PLAN.replace('[ ]', '[x]') }), GOAL))).toEqual(['file']);
  });

  test('may forbid in one step what another step edits', () => {
    const second = '\n### Task 2\n\n**Files:**\n- Create: `src/b.js`\n- Do not edit: `src/session.js`, `src/keys.js`\n';
    expect(
      fix()
        .write({ [PATH]: PLAN + second })
        .json('show', PATH).do_not_touch,
    ).toEqual(['src/keys.js']);
  });

  test('that lands alone is judged as a plan, and an index beside it is none', () => {
    const verdict = leanRepo()
      .write({ [PATH]: PLAN })
      .check();
    expect([verdict.stage, failures(verdict)]).toEqual(['plan', []]);
    expect(leanRepo().write({ 'docs/plans/README.md': 'Plans live here.\n' }).check().stage).toBe('change');
  });

  test('that is not text is a fault in any mode', () => {
    expect(
      failures(
        leanRepo()
          .write({ [PATH]: Buffer.from([0xc3, 0x28]) })
          .check(),
      ),
    ).toContain('plan:plan_invalid');
  });
});

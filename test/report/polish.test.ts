import { describe, expect, it } from 'vitest';
import { reportVerdict } from '../../src/report/pipeline/verdict.ts';
import { awaitedApproval, finding, obstructed, task } from './verdicts.ts';

const FORMATS = ['text', 'markdown', 'html'] as const;
const times = <T>(amount: number, make: (index: number) => T) => Array.from({ length: amount }, (_, i) => make(i));
const paths = times(3000, (index) => `src/設定/file-${index}.ts`);
const enormous = '@x 1 `日本語` '.repeat(20_000);

const LARGE = {
  'one finding with 3,000 paths': obstructed({ obstructions: [awaitedApproval, finding({ paths })] }),
  '3,000 findings': obstructed({ obstructions: [awaitedApproval, ...paths.map((path) => finding({ paths: [path] }))] }),
  '50 tasks': obstructed({
    tasks: times(50, (index) =>
      task({
        id: `TASK-${index}`,
        criteria: times(40, (n) => ({ id: `AC-${n}`, text: 'It works. '.repeat(20), status: 'unproven', proof: '' })),
      }),
    ),
  }),
  'enormous strings': obstructed({
    obstructions: [awaitedApproval, finding({ reason: enormous, paths: [enormous], command: enormous })],
    tasks: [task({ id: enormous, goal: enormous, conditions: enormous })],
  }),
};

describe('a size limit', () => {
  describe.each(Object.entries(LARGE))('with %s', (_, verdict) => {
    it.each([
      ['markdown', 65_535],
      ['markdown', 1500],
      ['html', 6000],
      ['text', 900],
    ] as const)('keeps the verdict and both moves in %s of %i bytes', (format, maxBytes) => {
      const { text, result } = reportVerdict(verdict, { format, maxBytes });
      expect(Buffer.byteLength(text)).toBeLessThanOrEqual(maxBytes);
      for (const part of ['obstructed', 'Revert the file, or add it', 'Review the change'])
        expect(text).toContain(part);
      expect(text).toContain('was shortened');
      expect(result.phases[2]?.output.shortened).toBe(true);
    });
  });

  it.each(FORMATS)('leaves %s alone when it just fits', (format) => {
    const { text } = reportVerdict(obstructed(), { format });
    expect(text).not.toContain('shortened');
    expect(reportVerdict(obstructed(), { format, maxBytes: Buffer.byteLength(text) }).text).toBe(text);
  });

  it('says how many entries it left out', () => {
    const { text } = reportVerdict(LARGE['one finding with 3,000 paths'], { format: 'markdown', maxBytes: 65_535 });
    expect(text).toContain('all 3000 files');
    expect(text).toContain('file-199.ts`\n- … and 2800 more');
  });

  it('never shows part of a command', () => {
    const verdict = obstructed({ obstructions: [finding({ command: `rm -r ${'build/'.repeat(1000)}` })] });
    expect(reportVerdict(verdict, { format: 'markdown' }).text).not.toContain('rm -r');
  });

  it.each([...FORMATS, 'json'] as const)('is an error in %s when nothing useful fits', (format) => {
    expect(() => reportVerdict(obstructed(), { format, maxBytes: 50 })).toThrow('over the limit of 50 bytes');
  });
});

describe('banned words', () => {
  const masked = (reason: string, bannedWords: string[], changes = {}) =>
    reportVerdict(obstructed({ obstructions: [finding({ reason, ...changes })] }), { format: 'text', bannedWords })
      .text;

  it.each([
    ['Simply put, it is SIMPLY wrong.', ['simply'], '****** put, it is ****** wrong.'],
    ['The class is a classic.', ['class', 'ass'], 'The ***** is a classic.'],
    ['Use `falcon` here.', ['falcon'], 'Use `******` here.'],
    ['これは極秘です。', ['極秘'], 'これは**です。'],
    ['これはfalconです。', ['falcon'], 'これは******です。'],
    ['It is C++ (old).', ['c++', '(old)', ' '], 'It is *** *****.'],
    ['Ship Project 9 now.', ['project', 'project 9'], 'Ship ********9 now.'],
  ])('turn %s into asterisks where they stand as words', (reason, words, expected) => {
    expect(masked(reason, words)).toContain(expected);
  });

  it('leave the conclusion, ids, paths, counts and commands as they are', () => {
    const reason = 'TASK-0042 has 3 files: my notes, src/db.ts and plan.md. Try `warrant verify`.';
    const words = [
      'obstructed',
      'TASK',
      'TASK-0042',
      '3',
      'notes',
      'db',
      'src/db.ts',
      'plan',
      'verify',
      'scope',
      'AC-1',
    ];
    const text = masked(reason, words, { paths: ['my notes'], command: 'warrant verify TASK-0042' });
    for (const part of [reason, 'Warrant: obstructed', '✗ scope  my notes', 'Run: warrant verify TASK-0042', 'AC-1']) {
      expect(text).toContain(part);
    }
    expect(text).toContain('add it to the ****.');
  });

  it.each(FORMATS)('are masked everywhere in %s', (format) => {
    const verdict = obstructed({
      obstructions: [finding({ reason: 'A falcon.' })],
      tasks: [task({ goal: 'Falcon!' })],
    });
    expect(reportVerdict(verdict, { format, bannedWords: ['falcon'] }).text).not.toMatch(/falcon/i);
  });
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { expectClear, holds } from './holds.ts';
import { mutated, saving } from './mutations.ts';
import { expectReportable, snapshotWith } from './verdicts.ts';

const SAMPLE = '# Owners\n* @acme/core\n/src/**/*.ts @ana b@example.com # why\ndocs/*\n/app/\\[id\\]/My\\ Notes @ben\n';

const under = (owners: string) =>
  snapshotWith({ base: { '.github/warrant.yml': 'code_owners: require\n', CODEOWNERS: owners } });

test('any CODEOWNERS reads alike however it is saved, and is reported', () =>
  holds(40, fc.tuple(mutated(SAMPLE), saving), async ([text, save]) => {
    const snapshot = await under(text);
    const { faults = [], skippedLines = [], changed } = snapshot.ownership ?? {};
    expect(changed).toBeDefined();
    expectClear([...faults, ...skippedLines]);
    expect((await under(save(text))).ownership).toEqual(snapshot.ownership);
    expectReportable(snapshot);
  }));

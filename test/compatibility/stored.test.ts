import { Ajv } from 'ajv';
import { describe, expect, test } from 'vitest';
import { libraryOf, readJson, TODAY } from './checkout.ts';
import { LOCAL_READINGS } from './local-readings.ts';
import { allReleases } from './releases.ts';

describe.each(allReleases())('what release $name wrote', (release) => {
  test.each(Object.entries<object>(release.json('local-readings.json')))(
    'is read as it was then: %s',
    async (name, released) => {
      expect(await LOCAL_READINGS[name](TODAY, release)).toMatchObject(released);
    },
  );

  test("its verdict fits today's schema", () => {
    const validate = new Ajv({ strict: false }).compile(readJson(TODAY, 'schemas/verdict.schema.json'));
    validate(release.json('verdict.json'));
    expect(validate.errors).toBeNull();
  });

  test('its verdict is rendered in every format, with its facts', async () => {
    const { renderReport } = await libraryOf(TODAY);
    const verdict = release.json('verdict.json');
    const facts = [verdict.conclusion, verdict.mode.effective, verdict.tasks[0].id, verdict.approvals[0].by];
    for (const format of ['text', 'markdown', 'html'])
      for (const fact of facts) expect(renderReport(verdict, format), format).toContain(fact);
    expect(JSON.parse(renderReport(verdict, 'json'))).toEqual(verdict);
  });
});

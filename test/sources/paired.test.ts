import { expect, test } from 'vitest';
import { stage } from '../bot/stage.ts';
import type { Files } from '../sandbox/index.ts';
import { noise, utf16 } from '../support/sized.ts';
import { verdictsOf } from './both.ts';

const PAGE = '# Users\n\nGET /users lists them.\n\n\n\n\n\nDELETE /users removes them.\n';
const CODE = 'export function users() {\n  return [];\n}\n';
const [DOC, API] = ['docs/api/users.md', 'api/users.js'];
const base = {
  [API]: CODE,
  'api/index.js': 'users();\n',
  [DOC]: PAGE,
  'docs/api/flow.png': noise(500),
  'docs/api/wide.txt': utf16('One two\n'),
  'drafts/teams.md': '# Teams\n',
};
const policy = { paired: [{ when: ['api/**'], also: ['docs/api/**'] }] };
const EDIT = { [API]: CODE.replace('[]', '[1]') };

test.each<[string, Files, string]>([
  ['edited', { ...EDIT, [DOC]: `${PAGE}It may be empty.\n` }, 'pass'],
  ['shortened', { ...EDIT, [DOC]: PAGE.replace('DELETE /users removes them.\n', '') }, 'pass'],
  ['renamed and edited', { ...EDIT, [DOC]: null, 'docs/api/people.md': `${PAGE}More.\n` }, 'pass'],
  ['moved in', { ...EDIT, 'drafts/teams.md': null, 'docs/api/teams.md': '# Teams\n' }, 'pass'],
  ['a new picture', { ...EDIT, 'docs/api/flow.png': noise(500, 'b') }, 'pass'],
  ['edited in UTF-16', { ...EDIT, 'docs/api/wide.txt': utf16('One three\n') }, 'pass'],
  ['removed beside one that is edited', { ...EDIT, [DOC]: null, 'docs/api/new.md': 'Other words\n' }, 'pass'],
  ['removed with its API', { [API]: null, 'api/index.js': 'none();\n', [DOC]: null }, 'pass'],
  ['renamed with its API', { [API]: null, 'api/people.js': CODE, [DOC]: null, 'docs/api/people.md': PAGE }, 'pass'],
  ['formatted with its API', { [API]: CODE.replace('  ', '\t'), [DOC]: `${PAGE}\n` }, 'pass'],
  ['removed', { ...EDIT, [DOC]: null }, 'fail'],
  ['removed while one API goes and another comes', { 'api/index.js': null, 'api/b.js': 'b\n', [DOC]: null }, 'fail'],
  ['emptied', { ...EDIT, [DOC]: '' }, 'fail'],
  ['left with blank lines', { ...EDIT, [DOC]: '\n \n' }, 'fail'],
  ['new and empty', { ...EDIT, 'docs/api/new.md': '' }, 'fail'],
  ['new and blank', { ...EDIT, 'docs/api/new.md': '\n' }, 'fail'],
  ['renamed away', { ...EDIT, [DOC]: null, 'attic/users.md': PAGE }, 'fail'],
  ['renamed away and edited', { ...EDIT, [DOC]: null, 'attic/users.md': `${PAGE}More.\n` }, 'fail'],
  ['only renamed', { ...EDIT, [DOC]: null, 'docs/api/people.md': PAGE }, 'fail'],
  ['given a blank line', { ...EDIT, [DOC]: `${PAGE}\n` }, 'fail'],
  ['wrapped anew', { ...EDIT, [DOC]: PAGE.replace(' lists', '\nlists') }, 'fail'],
  ['saved with CRLF and a BOM', { ...EDIT, [DOC]: `\ufeff${PAGE.replaceAll('\n', '\r\n')}` }, 'fail'],
  ['given an invisible character', { ...EDIT, [DOC]: `${PAGE}\u200b` }, 'fail'],
  ['saved as UTF-16', { ...EDIT, [DOC]: utf16(PAGE) }, 'fail'],
  ['made executable', { ...EDIT, [DOC]: { content: PAGE, mode: '100755' } }, 'fail'],
  ['a picture made executable', { ...EDIT, 'docs/api/flow.png': { content: noise(500), mode: '100755' } }, 'fail'],
])('a partner that is %s, by git and by GitHub', async (_, change, status) => {
  const verdicts = await verdictsOf(await stage({ base, policy, change }));
  const statuses = verdicts.map((verdict) => verdict?.reasoning_path.find(({ gate }) => gate === 'paired')?.status);
  expect(statuses).toEqual([status, status]);
});

test('the reason says why the partner does not count', async () => {
  const { report } = await (await stage({ base, policy, change: { ...EDIT, [DOC]: `${PAGE}\n` } })).judge();
  expect(report).toContain('changes only in white space or file mode');
});

test('an edited partner costs no request', async () => {
  const costOf = async (rules: object) => {
    const pr = await stage({ base, policy: rules, change: { ...EDIT, [DOC]: `${PAGE}More.\n` } });
    await pr.judge();
    return pr.github.requests.length;
  };
  expect(await costOf(policy)).toBe(await costOf({ paired: [] }));
});

// A project with two owners' folders, and a change to both.
import { lines, type StageOptions, stage } from './stage.ts';

export const CODEOWNERS = '.github/CODEOWNERS';
export const [API, WEB, FREE] = ['api/a.txt', 'web/b.txt', 'notes.txt'];
export const OWNED_BASE = {
  [API]: lines(),
  [WEB]: lines(),
  [FREE]: lines(),
  [CODEOWNERS]: '/api/ @reviewer-a\n/web/ @reviewer-b\n',
};
export const OWNED_CHANGE = { [API]: lines({ 2: 'fixed' }), [WEB]: lines({ 2: 'fixed' }) };
/** Any change in these tests is `ultra_light`, and so needs no plan. */
export const OWNED_POLICY = { code_owners: 'require', modes: { ultra_light: { max_files: 50, max_lines: 500 } } };

export function owned({ owners, policy, base, ...options }: StageOptions & { owners?: string } = {}) {
  return stage({
    change: OWNED_CHANGE,
    base: { ...OWNED_BASE, ...(owners !== undefined && { [CODEOWNERS]: owners }), ...base },
    policy: { ...OWNED_POLICY, ...policy },
    ...options,
  });
}

import { isOwnResult } from '../../core/model/pull.ts';
import { asList, checksOfRule, type PolicyRule } from '../../core/model/rule.ts';
import { globFault } from '../../core/text/glob.ts';
import type { FieldProblem } from '../../core/text/schema-problems.ts';
import { sameName, shorten } from '../../core/text/words.ts';
import type { PolicyFile } from '../../generated/policy.ts';

type ItemFault = (item: string) => [cause: string, fix: string] | null;

const nameFault: ItemFault = (glob) => {
  const fault = globFault(glob);
  return fault ? [fault, 'Write a name, or a glob such as `release/*`.'] : null;
};

const textFault: ItemFault = (text) => {
  if (!text.trim()) return ['is blank', 'Write the text to look for.'];
  return /[\r\n]/.test(text)
    ? ['has a line break, so no line can hold it', 'Give each line as an item of its own.']
    : null;
};

const authorFault: ItemFault = (login) =>
  /[/:]/.test(login) ? ['is a team or a role, where only logins work', 'List the logins.'] : nameFault(login);

const ITEM_FAULTS = { authors: authorFault, base: nameFault, labels: nameFault, title: textFault, adds: textFault };

function itemFaults({ when }: PolicyRule): FieldProblem[] {
  return Object.entries(ITEM_FAULTS).flatMap(([key, faultOf]) =>
    asList(when[key as keyof typeof ITEM_FAULTS]).flatMap((item, index) => {
      const [cause, fix = ''] = faultOf(item) ?? [];
      const shown = JSON.stringify(shorten(item, 80));
      return cause ? { field: ['when', key, index], cause: `has ${shown} in \`${key}\`, which ${cause}`, fix } : [];
    }),
  );
}

function faultsOf(rule: PolicyRule, earlier: PolicyRule[]): FieldProblem[] {
  const found = itemFaults(rule);
  if (earlier.some(({ name }) => sameName(name.trim(), rule.name.trim())))
    found.push({ field: ['name'], cause: 'has the name of an earlier rule', fix: 'Rename one of them.' });
  if (Object.keys(rule.when).length === 0) {
    const fix = 'Add a condition. For every change, write `paths: "**"`.';
    found.push({ field: ['when'], cause: 'has an empty `when`', fix });
  }
  if (Object.keys(rule.then).length === 0) {
    const fix = 'Add `mode`, `approvals`, `brains`, `checks` or `note`.';
    found.push({ field: ['then'], cause: 'has an empty `then`, so it asks for nothing', fix });
  }
  for (const [index, { name }] of checksOfRule(rule).entries()) {
    const cause = `needs \`${shorten(name, 80)}\`, which is Warrant's own result, so it would wait for itself`;
    if (isOwnResult(name)) found.push({ field: ['then', 'checks', index], cause, fix: 'Remove that check.' });
  }
  return found;
}

/** What the schema cannot say about rules. Their paths are checked with the policy's other paths. */
export function ruleFaults({ rules = [] }: PolicyFile): FieldProblem[] {
  return rules.flatMap((rule, index) =>
    faultsOf(rule, rules.slice(0, index)).map(({ field, cause, fix }) => ({
      field: ['rules', index, ...field],
      cause: `The rule \`${rule.name}\` ${cause}.`,
      fix,
    })),
  );
}

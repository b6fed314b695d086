import { parseDocument, visit } from 'yaml';
import { type HostedAction, usesOf } from '../setup/workflow-file.ts';

/** One word, which names the old version, or what `init` wrote for want of one. */
const OWN_REMARK = /^ *(# *(\S*|zizmor: .* warrant init .*))? *$/;

/** A workflow in which each `uses: from` names the action instead. Every other byte stays. */
export function repinned(text: string, from: string[], action: HostedAction): string {
  const { value, comment } = usesOf(action);
  const ranges: [number, number, number][] = [];
  visit(parseDocument(text), {
    Scalar: (place, node, above): void => {
      const isUses = place === 'value' && String((above.at(-1) as { key: unknown }).key) === 'uses';
      if (isUses && node.range && node.value !== value && from.includes(String(node.value))) ranges.unshift(node.range);
    },
  });
  const remark = comment ? ` #${comment}` : '';
  const renewed = (old: string): string => remark + (OWN_REMARK.test(old) ? '' : old);
  return ranges.reduce(
    (result, [start, end]) =>
      result.slice(0, start) + value + result.slice(end).replace(/^(?: +#.*| *)(?=\n|$)/, renewed),
    text,
  );
}

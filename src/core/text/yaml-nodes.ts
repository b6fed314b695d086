import { type Alias, isAlias, isCollection, isMap, isNode, isPair, isScalar, type Node } from 'yaml';
import { formatBytes, LIMITS } from '../model/limits.ts';
import { WarrantError } from '../model/problem.ts';
import { repeatedKey, tooDeep } from './data-file.ts';
import { shorten } from './words.ts';

/** Of a node with its aliases written out. `size` counts values and their characters. */
interface Extent {
  size: number;
  depth: number;
}

const WRITE_OUT = 'Write the values out.';
// Other tags give values that JSON lacks. A schema would take a Map or a Set for an object with no keys.
const PLAIN_TAG = /^(?:!|tag:yaml\.org,2002:(?:str|int|float|bool|null|map|seq))$/;

/**
 * Throws for repeated keys, odd tags, and what would explode once expanded. It takes one pass, where the library's own
 * checks take one for each key and each alias.
 */
export function checkNodes(path: string, root: unknown, lineOf: (node: unknown) => number): void {
  // An anchor has no extent until its node ends.
  const anchors = new Map<string, { extent?: Extent }>();
  let [aliases, copied] = [0, 0];
  const refuse = (node: unknown, cause: string, fix: string): never => {
    throw new WarrantError({ path, line: lineOf(node), cause, fix });
  };

  function ofAlias(alias: Alias): Extent {
    aliases += 1;
    if (aliases > LIMITS.yamlAliases) refuse(alias, `The file has more than ${LIMITS.yamlAliases} aliases.`, WRITE_OUT);
    const anchor = anchors.get(alias.source);
    if (!anchor) {
      const cause = `\`*${shorten(alias.source, 60)}\` is read as an alias, and names no anchor.`;
      return refuse(alias, cause, 'Put a glob that starts with * in quotes.');
    }
    const extent = anchor.extent ?? refuse(alias, 'An alias refers to itself.', WRITE_OUT);
    copied += extent.size;
    if (copied > LIMITS.policyBytes)
      refuse(
        alias,
        `The aliases cannot be expanded: they copy more than ${formatBytes(LIMITS.policyBytes)}.`,
        WRITE_OUT,
      );
    return extent;
  }

  function ofItems(collection: Node, items: unknown[]): Extent {
    const keys = new Set<string>();
    const extent = { size: 1, depth: 1 };
    for (const item of items) {
      if (isPair(item) && isNode(item.key) && !isScalar(item.key))
        refuse(item.key, 'A list, a set of keys or an alias stands where a key should.', 'Put text in quotes.');
      if (isPair(item) && isMap(collection)) {
        const name = String(item.key);
        if (keys.has(name)) throw new WarrantError(repeatedKey(path, lineOf(item.key), name));
        keys.add(name);
      }
      for (const { size, depth } of (isPair(item) ? [item.key, item.value] : [item]).map(measure)) {
        extent.size += size;
        extent.depth = Math.max(extent.depth, depth + 1);
      }
    }
    if (extent.depth > LIMITS.nesting) throw new WarrantError(tooDeep(path, lineOf(collection)));
    return extent;
  }

  function measure(node: unknown): Extent {
    if (isAlias(node)) return ofAlias(node);
    if (!isScalar(node) && !isCollection(node)) return { size: 1, depth: 0 };
    if (node.tag && !PLAIN_TAG.test(node.tag)) {
      const tag = shorten(node.tag.replace('tag:yaml.org,2002:', '!!'), 60);
      refuse(node, `The tag \`${tag}\` is not supported.`, 'Write plain text, a list, or keys and values.');
    }
    const own: { extent?: Extent } = {};
    if (node.anchor) anchors.set(node.anchor, own);
    own.extent = isScalar(node) ? { size: 1 + (node.source?.length ?? 0), depth: 0 } : ofItems(node, node.items);
    return own.extent;
  }

  measure(root);
}

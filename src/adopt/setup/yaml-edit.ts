import { type Document, isScalar, parseDocument, visit } from 'yaml';

const WIDTH = 80;

/** A document to edit and print again, with each comment where its author put it. */
export function openYaml(text: string): Document {
  const document: Document = parseDocument(text);
  // The library hands the comment above a key to the key before it, if that one has no value.
  visit(document, {
    Map: (_key, { items }): void => {
      for (const [index, { value }] of items.entries()) {
        const next = items[index + 1]?.key;
        if (!isScalar(value) || value.source !== '' || !value.comment || !value.range || !isScalar(next)) continue;
        if (text.slice(value.range[0], text.indexOf('\n', value.range[0])).includes('#')) continue;
        Object.assign(next, { commentBefore: value.comment, spaceBefore: value.spaceBefore });
        Object.assign(value, { comment: undefined, spaceBefore: false });
      }
    },
  });
  return document;
}

export function printYaml(document: Document): string {
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}

/** As Prettier and Biome leave it by default: a list that would make its line too long has an item a line. */
export function printWithinWidth(document: Document): string {
  const text = printYaml(document);
  const printed = openYaml(text);
  const isTooLong = (at: number): boolean => text.indexOf('\n', at) - text.lastIndexOf('\n', at) - 1 > WIDTH;
  visit(printed, {
    Seq: (_key, list): void => {
      if (list.range && list.items.length > 0 && isTooLong(list.range[0])) list.flow = false;
    },
  });
  return printYaml(printed);
}

export function hasAliases(text: string): boolean {
  let found = false;
  visit(parseDocument(text), {
    Alias: (): void => {
      found = true;
    },
  });
  return found;
}

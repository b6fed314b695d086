const GRAPHEME_JOINER = '\u034f';

/**
 * `String.normalize` for text of any length. Sorting a run of combining marks takes quadratic time, so a run longer
 * than any language needs is first broken up, as in Unicode's stream-safe format.
 */
export function normalised(text: string, form: 'NFC' | 'NFKC' = 'NFC'): string {
  if (!/[^\n -~]/.test(text)) return text;
  return text.replace(/[\p{M}\uff9e\uff9f]{30}/gu, `$&${GRAPHEME_JOINER}`).normalize(form);
}

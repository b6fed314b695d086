// In JavaScript, Python, Ruby and PHP, a test of something that is not there loads, and fails only when it calls it.
const LONGEST_MESSAGE = 300;
const WORDINGS = [
  /([\w$]+)\)? is not a (?:function|constructor)\b/,
  /does not provide an export named '([\w$]+)'/,
  /Cannot find (?:module|package) '[^']*?([\w-]+)(?:\.\w+)?'/,
  /(?:has no attribute|does not have the attribute|cannot import name|unexpected keyword argument) '(\w+)'/,
  /No module named '[\w.]*?(\w+)'/,
  /(?:undefined method [`']|uninitialized constant (?:\w+::)*)(\w+)/,
  /Call to undefined (?:method|function) [\w\\:]*?(\w+)\(/,
];

/** The name that a failure's message says is not there. Only its first line counts, since an assertion may quote more. */
export function missingNameIn(message: string = ''): string | undefined {
  const [line = ''] = message.slice(0, LONGEST_MESSAGE).trimStart().split('\n', 1);
  if (/^(?:AssertionError|assert |expected )/i.test(line)) return undefined;
  return WORDINGS.map((wording) => wording.exec(line)?.[1]).find(Boolean);
}

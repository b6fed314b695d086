// How each language declares, skips and focuses a test. Apart from `prose`, the patterns see code whose comments and
// strings are blanked. Each takes linear time, since a pull request chooses the text.

export interface Language {
  /** Comments and strings. One that is not closed runs to the end of its line or of the text. */
  prose: RegExp;
  /** Each has the group `name`. */
  tests: RegExp[];
  /** Classes and suites, which can carry a mark too. */
  groups: RegExp[];
  /** Marks that stand before a name. The group `skip` or `focus` holds the mark's word. */
  marksBefore: RegExp[];
  /** Marks that stand in a test's options or body. */
  marksInside: RegExp[];
}

const { raw } = String;

const quoted = (quote: string): string => raw`${quote}[^${quote}\\\n]*(?:\\.[^${quote}\\\n]*)*${quote}?`;
const spanning = (open: string, close: string = open): string => raw`${open}(?:\\[^]|[^])*?(?:${close}|(?![^]))`;
const verbatim = (open: string, close: string = open): string => `${open}[^]*?(?:${close}|(?![^]))`;
const heredoc = (open: string): string => verbatim(raw`${open}['"]?(?<end>[A-Z_]+)\b`, raw`^[ \t]*\k<end>\b`);

const SLASH_COMMENTS = ['//.*', verbatim(raw`/\*`, raw`\*/`)];
const QUOTES = [quoted('"'), quoted("'")];
const BACKTICK = '`';
const REGEX_LITERAL = raw`/(?<=[(,=:] ?/)[^/\\\n]*(?:\\.[^/\\\n]*)*/?`;
const TITLE = raw`['"${BACKTICK}](?<name> *)['"${BACKTICK}]`;
const WORD_START = raw`(?<![\w$.>])`;
const CLASS = raw`\bclass (?<name>\w+)`;

/** The first declaration after an annotation. */
function annotated(annotation: string, declaration: string): string {
  return `${annotation}(?:(?!${annotation})[^])*?${declaration}`;
}

function language(prose: string[], patterns: Record<Exclude<keyof Language, 'prose'>, string[]>): Language {
  const compile = (sources: string[]): RegExp[] => sources.map((source) => new RegExp(source, 'dgm'));
  return {
    prose: new RegExp(prose.join('|'), 'gm'),
    tests: compile(patterns.tests),
    groups: compile(patterns.groups),
    marksBefore: compile(patterns.marksBefore),
    marksInside: compile(patterns.marksInside),
  };
}

const JS_CALL = raw`${WORD_START}(?:it|test|specify|describe|context|suite|Deno\.test)(?:\.\w+){0,2}`;
const JS_OPTIONS = raw`${TITLE},\s*\{[^{}]{0,200}?\b`;
const NOT_FALSE = raw`(?=\s*[,}]|:(?!\s*false\b))`;

const JAVASCRIPT = language([...SLASH_COMMENTS, ...QUOTES, spanning(BACKTICK), REGEX_LITERAL], {
  tests: [
    raw`${WORD_START}(?:t\.|Deno\.)?[xf]?(?:it|test|specify)(?:\.(?!describe|step|todo)\w+){0,3}\(\s*${TITLE}\s*,`,
    // As after `test.each([…])`.
    raw`[)${BACKTICK}]\(\s*${TITLE}\s*,(?=\s*(?:async|function|\(|\{|\w+ =>))`,
  ],
  groups: [raw`\b(?:[xf]?(?:describe|context|suite)(?:\.\w+){0,2}|todo)\(\s*${TITLE}`],
  marksBefore: [
    raw`${JS_CALL}\.(?:(?<skip>skip|todo|fixme|ignore)|(?<focus>only))(?=\.|\(\s*['"${BACKTICK}])`,
    raw`${JS_CALL}\.(?<skip>skipIf|runIf|fails|failing)\b`,
    raw`${WORD_START}(?:(?<skip>x)|(?<focus>f))(?:it|test|specify|describe|context)(?=\.each|\(\s*['"${BACKTICK}])`,
  ],
  marksInside: [
    raw`${JS_CALL}\.(?:(?<skip>skip|fixme)|(?<focus>only))\((?!\s*['"${BACKTICK}])`,
    raw`${JS_CALL}\(\s*${JS_OPTIONS}(?:(?<skip>skip|todo)|(?<focus>only))${NOT_FALSE}`,
    raw`${WORD_START}(?:this|t|ctx|context)\.(?<skip>skip|todo)\(`,
  ],
});

const PYTHON = language(['#.*', spanning('"""'), spanning("'''"), ...QUOTES], {
  tests: [raw`\bdef (?<name>test\w*)\(`],
  groups: [CLASS],
  marksBefore: [
    raw`\bmark\.(?<!^\w.{0,80})(?<skip>skip|skipif|xfail)\b`,
    raw`@(?:unittest\.)?(?<skip>skip(?:If|Unless)?|expectedFailure)\b`,
  ],
  marksInside: [
    // As in `pytestmark = …`, which belongs to no one test.
    raw`\bmark\.(?<=^\w.{0,80})(?<skip>skip|skipif|xfail)\b`,
    raw`\b(?:pytest\.|self\.|raise (?:unittest\.)?)(?<skip>skip|xfail|importorskip|[sS]kipTest)\b(?=\(|$)`,
  ],
});

const GO = language([...SLASH_COMMENTS, ...QUOTES, verbatim(BACKTICK)], {
  tests: [
    raw`^func (?:\([^()\n]*\) )?(?<name>(?:Test(?!Main\()|Fuzz|Example)\w*)\(`,
    raw`\b(?:t\.Run|[FPX]?It)\(${TITLE},`,
  ],
  groups: [raw`\b[FPX]?(?:Describe|Context|When)\(${TITLE},`],
  marksBefore: [raw`${WORD_START}(?:(?<skip>[PX])|(?<focus>F))(?:It|Describe|Context|When|Entry)\(`],
  marksInside: [raw`\b(?:t|tb|f|T\(\))\.(?<skip>Skip)(?:f|Now)?\(`],
});

const RUST = language(
  [...SLASH_COMMENTS, verbatim(raw`\bb?r(?<fence>#{0,9})"`, raw`"\k<fence>`), spanning('"'), raw`'\\?.'`],
  {
    tests: [annotated(raw`#\[(?:\w+::)?(?:test|rstest)\b`, raw`\bfn (?<name>\w+)`)],
    groups: [],
    marksBefore: [raw`#\[(?:cfg_attr\([^#\n]{0,200},\s*)?(?<skip>ignore)\b`],
    marksInside: [],
  },
);

const JVM = language([...SLASH_COMMENTS, verbatim('"""'), ...QUOTES, quoted(BACKTICK)], {
  tests: [
    annotated(
      raw`@(?:Test|ParameterizedTest|RepeatedTest)\b`,
      raw`\b(?:void|fun) ${BACKTICK}?(?<name>\w+| +)${BACKTICK}?\(`,
    ),
    raw`\bpublic void (?<name>test\w+)\(\)`,
  ],
  groups: [CLASS],
  marksBefore: [
    raw`@(?:[a-z]+\.){0,5}(?<skip>Disabled\w*|Ignore)\b`,
    raw`@Test\([^()]{0,200}\b(?<skip>enabled) ?= ?false`,
  ],
  marksInside: [raw`\b(?<skip>assume(?:True|False))\(`],
});

const CSHARP = language([...SLASH_COMMENTS, verbatim('"""'), verbatim(raw`@\$?"`, '"(?!")'), ...QUOTES], {
  tests: [
    annotated(
      raw`\[(?:\w*Fact|\w*Theory|Test|TestCase|TestCaseSource|TestMethod|DataTestMethod)\b`,
      raw`\b(?:void|Task|ValueTask) (?<name>\w+)[(<]`,
    ),
  ],
  groups: [CLASS],
  marksBefore: [
    raw`\[(?:\w*Fact|\w*Theory|InlineData)\([^[\]]{0,200}?\b(?<skip>Skip) ?=`,
    raw`\[(?:\w+, ?){0,3}(?<skip>Ignore|Explicit)[\](,]`,
  ],
  marksInside: [raw`\bAssert\.(?<skip>Ignore|Inconclusive|Skip\w*)\(`, raw`${WORD_START}(?<skip>Skip)\.If`],
});

const RUBY = language(['#.*', verbatim('^=begin', '^=end'), heredoc('<<[~-]'), ...QUOTES], {
  tests: [raw`${WORD_START}[xf]?(?:it|specify|scenario|test)[ (]${TITLE}`, raw`\bdef (?<name>test_\w+)`],
  groups: [raw`\b[xf]?(?:describe|context|feature)[ (]['"]?(?<name>[\w:]+| +)`, CLASS],
  marksBefore: [
    raw`^[ \t]*(?:RSpec\.)?(?:(?<skip>x)|(?<focus>f))(?:it|specify|scenario|describe|context|feature)[ (](?!=)`,
  ],
  marksInside: [
    raw`^[ \t]*(?<skip>skip|pending)(?=$|\(| +(?:['"]|if\b|unless\b|do\b|$))`,
    raw`^[ \t]*(?:RSpec\.)?(?:it|specify|scenario|describe|context|feature)[ (].{0,300}, :?(?:(?<skip>skip|pending)|(?<focus>focus))\b(?!: false)`,
  ],
});

const PHP = language([...SLASH_COMMENTS, raw`#(?!\[).*`, heredoc('<<<'), ...QUOTES], {
  tests: [
    raw`\bfunction (?<name>test\w+)\(`,
    annotated(raw`#\[Test\]`, raw`\bfunction (?<name>\w+)\(`),
    raw`${WORD_START}(?:it|test)\(${TITLE},`,
  ],
  groups: [CLASS],
  marksBefore: [],
  marksInside: [
    raw`\b(?<skip>markTest(?:Skipped|Incomplete))\(`,
    raw`^[ \t]*\}\)->(?:(?<skip>skip|todo)|(?<focus>only))\(`,
  ],
});

const BY_ENDING: [RegExp, Language][] = [
  [/\.[cm]?[jt]sx?$/i, JAVASCRIPT],
  [/\.py$/i, PYTHON],
  [/\.go$/i, GO],
  [/\.rs$/i, RUST],
  [/\.(?:java|kt)$/i, JVM],
  [/\.cs$/i, CSHARP],
  [/\.rb$/i, RUBY],
  [/\.php$/i, PHP],
];

export function languageOf(path: string): Language | undefined {
  return BY_ENDING.find(([ending]) => ending.test(path))?.[1];
}

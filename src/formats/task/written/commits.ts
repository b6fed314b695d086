import { saysMoreThan } from './wording.ts';

interface CommitText {
  subject: string;
  body: string;
}

const MECHANICAL =
  /^(?:(?:fixup|squash|amend)! |Merge (?:(?:remote-tracking )?branch|pull request|tag|commit|\S+ into) )/;
const HOUSEKEEPING =
  /^(?:\w+(?:\([^()]*\))?: )?(?:wip\b|initial (?:plan|commit)$|(?:address|apply)\w* (?:\w+ ){0,2}(?:review|feedback|comments|suggestions?)|(?:fix|run) (?:the )?(?:lint\w*|format\w*|prettier|ci)$)/i;
/** GitHub's squash message has each commit's subject as a bullet on its own, then its body. */
const SQUASHED = /(?:^|\n\n)\* (?=.*(?:\n\n|$))/;
const BOT_DATA = /^---\nupdated-dependencies:\n(?:[- ] .*\n)*(?:\.{3}$)?/gm;
const LIST_ITEM = /^\s*(?:[-*+]|\d{1,9}[.)]) /;
const LOOKS_LIKE_CODE = /^[ \t]*(?:[$>#]|at |-* ?FAIL|\w+: \S+$)|[{};]$/m;

function dedented(lines: string[]): string[] {
  const indent = lines.reduce((least, line) => Math.min(least, line.search(/\S|$/)), Number.POSITIVE_INFINITY);
  return lines.map((line) => line.slice(indent));
}

/** Markdown takes an indented paragraph for code, and an indented list for more of the line above it. */
function asMarkdown(body: string): string {
  let [inFence, inList] = [false, false];
  const paragraphs = body.split('\n\n').map((paragraph) => {
    const lines = paragraph.split('\n').filter(Boolean);
    const fences = lines.filter((line) => /^\s*(?:```|~~~)/.test(line)).length;
    const isKept = inFence || fences > 0 || (inList && /^\s/.test(paragraph));
    inFence = inFence !== (fences % 2 === 1);
    if (isKept) return paragraph;
    const listAt = lines.findIndex((line) => LIST_ITEM.test(line));
    inList = listAt !== -1;
    if (inList) return [...dedented(lines.slice(0, listAt)), ...dedented(lines.slice(listAt))].join('\n');
    return LOOKS_LIKE_CODE.test(paragraph) ? paragraph : dedented(lines).join('\n');
  });
  return paragraphs.join('\n\n');
}

function split(message: string): CommitText {
  const [subject = '', ...rest] = message.split('\n');
  return { subject: subject.trim(), body: rest.join('\n').replace(/^\n+/, '') };
}

function commitsIn(message: string): CommitText[] {
  const lines = message
    .replace(/^\ufeff/, '')
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd());
  const { subject, body } = split(lines.join('\n').replace(BOT_DATA, '').trim());
  if (!body.startsWith('* ')) return [{ subject, body }];
  const [own = '', ...squashed] = body.split(SQUASHED);
  return [{ subject, body: own }, ...squashed.map(split)];
}

/** One text from the messages of a change's commits, oldest first, to stand in for its description. */
export function describeCommits(messages: readonly string[]): { title: string; text: string } {
  const all = messages.flatMap(commitsIn);
  const commits = all.filter(({ subject }) => !MECHANICAL.test(subject));
  const saysSomething = saysMoreThan('');
  const telling = commits.filter(({ subject }) => !HOUSEKEEPING.test(subject) && saysSomething(subject));
  // A squash has its title already, however little that says.
  const title = ((messages.length > 1 && telling[0]) || commits[0] || all[0])?.subject ?? '';
  const isNews = saysMoreThan(title);
  const listed = new Set(telling.filter(({ subject }) => isNews(subject)));
  const sections = commits.map((commit) => {
    // The rule keeps a body's last section from running on into the next commit.
    const body = commit.body.trim() && `\n${asMarkdown(commit.body)}\n\n---\n\n`;
    return (listed.has(commit) ? `- ${commit.subject}\n` : '') + body;
  });
  return {
    title,
    text: sections
      .join('')
      .replace(/^\n|\n\n---\n\n$/g, '')
      .trimEnd(),
  };
}

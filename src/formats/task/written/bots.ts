// What tools add to a description. None of it is the author's plan.

const BOT =
  'coderabbit|cursor(?![_ ]agent)|bugbot|greptile|sourcery|cubic|ellipsis|dependabot|korbit|macroscope|qodo|pr[-_ ]agent|codeant|entelligence|graphite|reviewable|readthedocs|devin[-_ ]review|copilot coding agent tips';
const BOT_MARKER = new RegExp(`(?<![a-z])(?:${BOT})|auto-?generated (?:comment|description|summary)`, 'i');
const BOT_TITLE = new RegExp(
  `^(?:(?:summary|description|overview) by (?:${BOT}|copilot|gemini|[\\w-]*(?:bot|ai)\\b)|(?:${BOT})\\S* (?:summary|overview|description)$|high-level pr summary$)`,
);
const LONGEST_MARKER = 120;

const FOOTERS = [
  '[\\w-]+-(?:by|id|session|url|to|with|on):',
  '(?:generated|created|made|written) (?:with|by|using) \\[?(?:claude|codex|cursor|copilot|gemini|jules|devin|opencode|amp|aider)',
  '(?:pr|pull request) (?:was )?created automatically by',
  '\\[?(?:codex task|open in (?:cursor|web|devin)|view task)\\]?(?:\\(|$)',
  '(?:link to devin (?:run|session)|devin session|requested by|cc|refs?|tasks?|behaviou?r|status) ?[:：]',
  '(?:you can make copilot smarter|let copilot coding agent|we.d love your input|share your feedback on copilot)',
  'thanks for (?:assigning this issue to me|asking me to work on this)',
  'dependabot (?:will resolve any conflicts|is rebasing)',
  'cherry picked from commit|https://claude\\.ai/\\S+$|no response$',
];
const FOOTER = new RegExp(`^(?:${FOOTERS.join('|')})`, 'i');

/** The name that the comments at both ends of a bot's section share; null for any other comment. */
export function botMarkedBy(comment: string): string | null {
  if (comment.length > LONGEST_MARKER) return null;
  return BOT_MARKER.exec(comment)?.[0].toLowerCase() ?? null;
}

export function isBotTitle(title: string): boolean {
  return BOT_TITLE.test(title);
}

/** A git trailer, an agent's footer, or an empty field of an issue form. */
export function isFooter(line: string): boolean {
  return FOOTER.test(
    line
      .slice(0, 200)
      .replace(/^[^a-z`]{1,12}|[*_]+/gi, (found) => (/\p{L}/u.test(found) ? found : ''))
      .trim(),
  );
}

import type { ToolCallUpdate, ToolKind } from '@agentclientprotocol/sdk';
import { asText, unique } from '../../../core/text/words.ts';

/** What the Butler needs to know of a tool call. */
export interface ToolCall {
  kind: ToolKind;
  title: string;
  paths: string[];
  command: string | null;
}

const PATH_KEYS = ['path', 'file_path'];

function inputOf({ rawInput }: ToolCallUpdate): Record<string, unknown> {
  return typeof rawInput === 'object' && rawInput !== null ? (rawInput as Record<string, unknown>) : {};
}

/** Some agents give a command as the words `bash`, `-lc` and the script. */
function commandOf(value: unknown): string | null {
  if (!Array.isArray(value)) return typeof value === 'string' ? value : null;
  const wrapped =
    value.length === 3 && /(?:^|\/)(?:ba|z)?sh$/.test(asText(value[0])) && /^-l?c$/.test(asText(value[1]));
  return wrapped ? asText(value[2]) : value.map(asText).join(' ');
}

/** An update gives only what changed since `earlier`. Agents that name no kind are judged by their input. */
export function readToolCall(update: ToolCallUpdate, earlier?: ToolCall): ToolCall {
  const input = inputOf(update);
  const paths = unique([
    ...(earlier?.paths ?? []),
    ...(update.locations ?? []).map(({ path }) => path),
    ...(update.content ?? []).flatMap((part) => (part.type === 'diff' ? [part.path] : [])),
    ...PATH_KEYS.map((key) => input[key]).filter((value) => typeof value === 'string'),
  ]);
  const command = commandOf(input.command) ?? earlier?.command ?? null;
  return { kind: update.kind ?? earlier?.kind ?? 'other', title: update.title ?? earlier?.title ?? '', paths, command };
}

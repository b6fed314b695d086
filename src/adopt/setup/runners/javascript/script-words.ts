// A package's script, as far as it is a plain chain of commands.

/** A command's words, each with its quotation marks. */
export type Words = string[];

const WORD = /&&|(?:[^\s"'&]|&(?!&)|"[^"]*"|'[^']*')+/g;
const QUOTED = /"[^"]*"|'[^']*'/g;
const CALLS_SCRIPT = /^(?:npm|pnpm|yarn|bun)(?: run(?:-script)?)?(?: -s| --silent)? ([\w:.-]+)$/;

export function unquoted(word: string): string {
  return word.replace(/["']/g, '');
}

/** The commands between `&&`. */
function split(script: string): Words[] {
  const commands: Words[] = [[]];
  for (const word of script.match(WORD) ?? []) {
    if (word === '&&') commands.push([]);
    else commands.at(-1)?.push(word);
  }
  return commands.filter((words) => words.length > 0);
}

/** It has no pipe, redirection or other syntax that would take the words put after it. */
export function isPlain(words: Words): boolean {
  return !/[|;&<>`()#\\]/.test(words.join(' ').replace(QUOTED, ''));
}

export interface ScriptCommand {
  words: Words;
  /** It ends the script itself, so arguments to the script reach it. */
  takesArguments: boolean;
}

/**
 * What a script runs, with its `pre` and `post` scripts. A call of another script is spelled out only if that one runs a
 * `wanted` command.
 */
export function commandsOf(
  scripts: Record<string, string>,
  name: string,
  wanted: (words: Words) => boolean,
  callers: string[] = [],
): ScriptCommand[] {
  const spelledOut = (script = '', isMain = false): ScriptCommand[] =>
    split(script).flatMap((words, at, all) => {
      const called = CALLS_SCRIPT.exec(words.join(' '))?.[1];
      const isNew = called && Object.hasOwn(scripts, called) && ![name, ...callers].includes(called);
      const inner = isNew ? commandsOf(scripts, called, wanted, [name, ...callers]) : [];
      if (inner.some((command) => wanted(command.words))) return inner;
      return { words, takesArguments: isMain && at === all.length - 1 };
    });
  return [
    ...spelledOut(scripts[`pre${name}`]),
    ...spelledOut(scripts[name], callers.length === 0),
    ...spelledOut(scripts[`post${name}`]),
  ];
}

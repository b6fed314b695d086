/** Something wrong with an input: where it is, why, and what to do. `cause` and `fix` are whole sentences. */
export interface Problem {
  path?: string;
  line?: number;
  cause: string;
  fix: string;
}

export type Parsed<T> = { ok: true; value: T } | { ok: false; problems: Problem[] };

export function refused(problem: Problem): Parsed<never> {
  return { ok: false, problems: [problem] };
}

/** A failure that the user can act on. The shells print it without a stack trace. */
export class WarrantError extends Error {
  readonly problems: Problem[];

  constructor(problems: Problem | Problem[]) {
    const list = [problems].flat();
    super(list.map(describeProblem).join('\n'));
    this.problems = list;
  }
}

export function describeProblem({ path, line, cause, fix }: Problem): string {
  const place = path ? `${path}${line ? `:${line}` : ''}: ` : '';
  return `${place}${cause} ${fix}`;
}

export function orThrow<T>(parsed: Parsed<T>): T {
  if (!parsed.ok) throw new WarrantError(parsed.problems);
  return parsed.value;
}

export function stopOn(problems: Problem[] = []): void {
  if (problems.length > 0) throw new WarrantError(problems);
}

export function problemsOf(error: unknown): Problem[] {
  if (error instanceof WarrantError) return error.problems;
  const message = error instanceof Error ? error.message : String(error);
  return [{ cause: `Unexpected error: ${message}.`, fix: 'Try again; if it persists, report it with this message.' }];
}

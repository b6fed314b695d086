/** Something wrong with an input: where it is, why, and what to do. `cause` and `fix` are whole sentences. */
export interface Problem {
    path?: string;
    line?: number;
    cause: string;
    fix: string;
}
export type Parsed<T> = {
    ok: true;
    value: T;
} | {
    ok: false;
    problems: Problem[];
};
export declare function refused(problem: Problem): Parsed<never>;
/** A failure that the user can act on. The shells print it without a stack trace. */
export declare class WarrantError extends Error {
    readonly problems: Problem[];
    constructor(problems: Problem | Problem[]);
}
export declare function describeProblem({ path, line, cause, fix }: Problem): string;
export declare function orThrow<T>(parsed: Parsed<T>): T;
export declare function stopOn(problems?: Problem[]): void;
export declare function problemsOf(error: unknown): Problem[];

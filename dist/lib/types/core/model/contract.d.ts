import type { ContractFile } from '../../generated/contract.js';
import type { Mode } from './mode.js';
export type ContractBody = ContractFile['transition_contract'];
type Calibration = NonNullable<ContractBody['warrant_required']['calibration']>;
export type ActorType = NonNullable<ContractBody['actor']['type']>;
export type ContractRole = NonNullable<ContractBody['actor']['role']>;
export type Severity = NonNullable<Calibration['severity']>;
export type Pace = NonNullable<Calibration['pace']>;
export type Operation = 'create' | 'modify' | 'delete' | 'rename';
export declare const OPERATIONS: readonly Operation[];
/** In the order of the stages. */
export declare const ROLES: readonly ContractRole[];
export declare const SEVERITY_FLOORS: Record<Severity, Mode>;
export interface Clause {
    /** As in `contract.forbidden_operations[0]`. */
    field: string;
    text: string;
    line: number;
}
/** A key with one value. Where the file leaves it out, `value` is the default. */
export interface Setting<T> extends Clause {
    value: T;
}
export interface PathClause extends Clause {
    /** Paths, folders and globs. None means that the clause is prose. */
    paths: string[];
}
export interface OperationClause extends PathClause {
    operations: readonly Operation[];
    /** Words of a prose operation that may have been meant as paths. */
    mentions: string[];
    /** It may be about something other than changing its paths. They are enforced, but it is never shown as held. */
    unsure: boolean;
}
/** `paths` must stay unchanged. */
export interface Invariant extends PathClause {
    step: string | null;
}
/** `text` is the reference. */
export interface ContextSource extends Clause {
    reliance: 'allowed' | 'consult_only' | 'excluded';
    reason: string | null;
}
/** contract.yml with every short form expanded and every default filled in. */
export interface Contract {
    id: string | null;
    actorType: Setting<ActorType>;
    role: Setting<ContractRole | null>;
    currentState: Clause;
    desiredState: Clause;
    references: Clause[];
    acceptanceConditions: Clause[];
    allowed: OperationClause[];
    forbidden: OperationClause[];
    invariants: Invariant[];
    sources: ContextSource[];
    stopConditions: PathClause[];
    target: Setting<string | null>;
    severity: Setting<Severity | null>;
    pace: Setting<Pace>;
    precedents: Clause[];
    evidence: Clause[];
    authorities: Clause[];
    rollback: Setting<string | null>;
    mayInfer: Setting<boolean>;
    mayCommitInference: Setting<boolean>;
    ifAffectsTransition: Setting<'stop_as_obstruction'>;
    otherwise: Setting<NonNullable<ContractBody['uncertainty_handling']['otherwise']>>;
    outputFormat: Setting<string | null>;
    requiredFields: Clause[];
    canonicalWriteAllowed: Setting<boolean>;
    invalidationConditions: PathClause[];
    obstructionFields: Setting<string[]>;
}
export interface Inference {
    text: string;
    committed: boolean;
    affectsTransition: boolean;
    line: number;
}
export interface RaisedObstruction {
    reason: string | null;
    affectedField: string | null;
    nextDecision: string | null;
    resolved: boolean;
    /** The keys that have a value. */
    keys: string[];
    line: number;
}
/** result.json: what the Maid says about its own work. */
export interface MaidResult {
    reliedOn: {
        ref: string;
        line: number;
    }[];
    inferences: Inference[];
    obstructions: RaisedObstruction[];
    /** The top-level keys that have a value. */
    keys: string[];
}
/** A cited task, as it is on the base. */
export interface Precedent {
    path: string;
    approved: boolean;
    contract: Contract | null;
}
/** What a contract's clauses need from the base. */
export interface CitedFacts {
    /** The tasks that each citation's text could mean. */
    precedents: Map<string, Precedent[]>;
    /** The paths that differ between the approval's base commit and the base; null if that cannot be known. */
    changedOnBase: string[] | null;
}
/** One word in ASCII, which names something. Other text that names nothing is prose. */
export declare function isName(text: string): boolean;
export declare function looksLikePath(word: string): boolean;
/** Whether a change on the base can invalidate the contract. */
export declare function watchesBase(contract: Contract | null): boolean;
/** Whether it is judged by something on the base other than its own task. */
export declare function citesBase(contract: Contract | null): boolean;
export {};

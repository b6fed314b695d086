import { stopOn, WarrantError } from '../../core/model/problem.ts';
import { schemaProblems, type Validator } from '../../core/text/schema-problems.ts';
import { VERSION } from '../../generated/version.ts';
import type { Fact } from '../document.ts';
import { artifactProblems, type ExecutionResult, linkProblems, type PhaseRecord } from './chain.ts';
import { factProblems } from './fact-check.ts';
import { deepFreeze, frozenCopy, hashOf } from './json-value.ts';

export { type ExecutionResult, verifyChain } from './chain.ts';

export interface Polished<Draft> {
  /** The draft as Polish left it: what `text` was printed from. */
  draft: Draft;
  text: string;
  shortened: boolean;
}

/** One kind of artifact, and how it becomes text. Every function is pure, and a draft is plain JSON data. */
export interface ArtifactKind<Artifact, Draft, Options> {
  name: string;
  validate: Validator<Artifact>;
  generate(artifact: Artifact, options: Options): Draft;
  polish(draft: Draft, options: Options): Polished<Draft>;
  /** The facts of a draft in reading order. They are read before Polish and after it. */
  facts(draft: Draft): Fact[];
}

export interface Provenance {
  maid?: string;
  model?: string;
  /** The hash of what the artifact was made from, such as a prompt. By default, of the artifact as handed in. */
  inputHash?: string;
}

export interface Execution<Artifact> {
  artifact: Artifact;
  text: string;
  result: ExecutionResult;
}

function structure<Artifact>(name: string, validate: Validator<Artifact>, data: unknown): Artifact & object {
  const artifact = frozenCopy(data);
  stopOn(artifactProblems(artifact));
  if (validate(artifact)) return artifact as Artifact & object;
  const problems = schemaProblems(validate.errors ?? [], name, () => 0);
  throw new WarrantError(problems.map(({ cause, fix }) => ({ cause: `The ${name} is not valid. ${cause}`, fix })));
}

function recordOf(phase: PhaseRecord['phase'], inputHash: string | undefined, output: object): PhaseRecord {
  const hash = hashOf(deepFreeze(output));
  return { phase, input_hash: inputHash ?? hash, output: output as PhaseRecord['output'], output_hash: hash };
}

/** The record of the phase after `previous`, whose output must still be what it was when it was handed over. */
function after(previous: PhaseRecord, phase: PhaseRecord['phase'], output: object): PhaseRecord {
  stopOn(linkProblems(previous, undefined));
  return recordOf(phase, previous.output_hash, output);
}

/** Runs Structure, Generation and Polish in turn. Any breach of the execution contract throws a WarrantError. */
export function execute<Artifact, Draft extends object, Options extends object>(
  kind: ArtifactKind<Artifact, Draft, Options>,
  data: unknown,
  displayOptions: Options,
  { maid, model, inputHash }: Provenance = {},
): Execution<Artifact> {
  const options = frozenCopy(displayOptions);
  const artifact = structure(kind.name, kind.validate, data);
  const structured = recordOf('structure', inputHash, artifact);

  const draft = kind.generate(artifact, options);
  const generated = after(structured, 'generation', draft);

  const { draft: polishedDraft, text, shortened } = kind.polish(draft, options);
  const polished = after(generated, 'polish', { text, shortened });
  const conclusion = String(structured.output.conclusion);
  stopOn(factProblems({ conclusion, before: kind.facts(draft), after: kind.facts(polishedDraft), shortened }));

  const result: ExecutionResult = Object.freeze({
    schema_version: 1,
    kind: kind.name,
    tool_version: VERSION,
    ...(maid === undefined ? {} : { maid }),
    ...(model === undefined ? {} : { model }),
    options: options as ExecutionResult['options'],
    phases: Object.freeze([structured, generated, polished].map(Object.freeze)) as PhaseRecord[],
  });
  return { artifact, text, result };
}

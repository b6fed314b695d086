import type { Parsed } from '../../../core/model/problem.ts';
import type { Review, ReviewKind, Stored } from '../../../core/model/task.ts';
import { REVIEW_FILES } from '../file-names.ts';
import { refine, type TaskFiles, unfilled } from '../files.ts';
import { plain } from '../markdown/inline.ts';
import type { Block, Document } from '../markdown/parse.ts';
import { isContent } from '../markdown/sections.ts';
import { standingVerdict, worstVerdict } from './verdict.ts';

type ReviewStage = 'plan' | 'external';

const STAGE_NAMES: Record<ReviewStage, RegExp> = {
  plan: /(?<![\w-])C[-‐‑–]?2(?![\w-])|\bplan review\b|計画レビュー/i,
  external: /(?<![\w-])V[-‐‑–]?3(?![\w-])|\b(?:code|implementation) review\b|(?:実装|コード)レビュー/i,
};

function stagesOf(block: Block): ReviewStage[] {
  if (block.kind !== 'heading' || block.quoted) return [];
  return (['plan', 'external'] as const).filter((stage) => STAGE_NAMES[stage].test(plain(block.text)));
}

function namesStage(block: Block): boolean {
  return stagesOf(block).length > 0;
}

/** `part` is the run of blocks that is this review, where one file holds two. */
function reviewOf(document: Document, part: Block[] = document.blocks): Parsed<Review> {
  const { path, frontMatter, blocks } = document;
  const inFront = standingVerdict(frontMatter ? [frontMatter] : []);
  const own = standingVerdict(part);
  // A rejection that closes the file may be meant for both of its reviews.
  const last = part === blocks ? null : standingVerdict(blocks.slice(blocks.findLastIndex(namesStage)));
  const { verdict, line } = worstVerdict([inFront, ...(last?.verdict === 'reject' ? [last] : []), own]);
  const isEmpty = own.verdict === 'none' && verdict !== 'reject' && !part.some(isContent);
  if (verdict === 'unfilled' || isEmpty) {
    return unfilled(path, 'Write the review, and end it with `Verdict: PASS` or `Verdict: FAIL`.', line);
  }
  return { ok: true, value: { verdict, line } };
}

/** The blocks that belong to each stage: those under the nearest heading that names one. */
function partsOf({ blocks }: Document): Record<ReviewStage, Block[]> {
  const parts: Record<ReviewStage, Block[]> = { plan: [], external: [] };
  let stages: ReviewStage[] = [];
  for (const block of blocks) {
    if (namesStage(block)) stages = stagesOf(block);
    for (const stage of stages) parts[stage].push(block);
  }
  if (parts.plan.length && parts.external.length) return parts;
  return parts.plan.length ? { plan: blocks, external: [] } : { plan: [], external: blocks };
}

export function readReviews(files: TaskFiles): Record<ReviewKind, Stored<Review>> {
  const read = (kind: ReviewKind, part?: Block[]): Stored<Review> =>
    refine(files.markdown(REVIEW_FILES[kind]), (document) => reviewOf(document, part));
  const shared = files.markdown(REVIEW_FILES.external);
  const parts = shared.state === 'valid' ? partsOf(shared.value) : null;
  const own = read('plan');
  const inShared = parts?.plan.length ? read('external', parts.plan) : null;
  const isPlanReviewOnly = inShared && !parts?.external.length;
  return {
    self: read('self'),
    plan: own.state === 'missing' ? (inShared ?? own) : own,
    optimization: read('optimization'),
    external: isPlanReviewOnly ? { state: 'missing', path: shared.path } : read('external', parts?.external),
    release: read('release'),
  };
}

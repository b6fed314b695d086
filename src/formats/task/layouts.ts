import { baseName } from '../../core/model/files.ts';
import type { Problem } from '../../core/model/problem.ts';
import { listOf } from '../../core/text/words.ts';
import { CANDIDATE, CONTRACT } from './file-names.ts';
import { kiro } from './layouts/kiro.ts';
import type { Layout } from './layouts/layout.ts';
import { openspec } from './layouts/openspec.ts';
import { plangate } from './layouts/plangate.ts';
import { specKit } from './layouts/spec-kit.ts';

export const LAYOUTS: readonly Layout[] = [plangate, specKit, openspec, kiro];

/** For a task that shows no other. */
export const DEFAULT_LAYOUT: Layout = plangate;

export const DEFAULT_TASK_ROOTS: string[] = LAYOUTS.map(({ root }) => root);

export function layoutNamed(name: string): Layout {
  return LAYOUTS.find((layout) => layout.name === name) ?? DEFAULT_LAYOUT;
}

/** `name` is a path inside the folder, in lower case. */
export function isPlanDocument(layout: Layout, name: string): boolean {
  return [...layout.prose, CONTRACT, CANDIDATE].includes(name) || layout.isOtherPlanDocument?.(name) === true;
}

export function taskIdOf(layout: Layout, folderPath: string): string {
  return layout.idOf?.(folderPath) ?? baseName(folderPath);
}

/** The layout whose root holds the folder. Of `specs` and `.kiro/specs`, the longer decides. */
export function layoutOfRoot(folderPath: string): Layout | undefined {
  const holding = LAYOUTS.filter(({ root }) => `/${folderPath}`.includes(`/${root}/`));
  return holding.sort((a, b) => b.root.length - a.root.length)[0];
}

/** The layout of a folder with these files (in lower case); null when none of them is a plan document. */
export function detectLayout(folderPath: string, names: string[]): { layout: Layout; problems: Problem[] } | null {
  const home = layoutOfRoot(folderPath);
  const markersOf = (layout: Layout): string[] => layout.markers.filter((name) => names.includes(name));
  const marked = LAYOUTS.filter((layout) => markersOf(layout).length > 0);
  // Away from its own root, a layout gives way to one that accounts for its documents: spec-kit has a plan.md too.
  const givesWay = (layout: Layout): boolean =>
    layout !== home &&
    marked.some((other) => other !== layout && markersOf(layout).every((name) => isPlanDocument(other, name)));
  const fitting = marked.filter((layout) => !givesWay(layout));
  const unmarked = home ?? DEFAULT_LAYOUT;
  const layout = fitting.find((each) => each === home) ?? fitting[0];
  if (!layout) return names.some((name) => isPlanDocument(unmarked, name)) ? { layout: unmarked, problems: [] } : null;
  if (fitting.length === 1) return { layout, problems: [] };
  const fits = fitting.map((each) => `${each.name} (${markersOf(each).join(', ')})`);
  const cause = `The folder fits more than one layout: ${listOf(fits, LAYOUTS.length)}.`;
  const fix = "Keep one layout's documents, and rename or move the others.";
  return { layout, problems: [{ path: folderPath, cause, fix }] };
}

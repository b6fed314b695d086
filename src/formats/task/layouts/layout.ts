import type { TaskPart } from '../../../core/model/task.ts';
import type { LayoutName } from '../../../generated/verdict.ts';
import type { TaskFiles } from '../files.ts';
import type { CriteriaReading, StatedCriterion } from '../plan/criteria.ts';

export interface PlanReading extends CriteriaReading {
  goal: string | null;
  criteriaOptional?: boolean;
}

/** How one tool lays out a task. File names are paths inside the folder, in lower case. */
export interface Layout {
  name: LayoutName;
  /** Where the tool keeps its task folders. */
  root: string;
  /** Those of a task's optional parts that it has a place for. */
  parts: readonly TaskPart[];
  /** Warrant may write its plan documents into a task that exists, which is otherwise left to the layout's tool. */
  writtenByWarrant?: boolean;
  /** Its users know the gates by codes such as C-3, so reports show them. */
  usesGateCodes?: boolean;
  /** The first of these that exists is the main plan document. */
  mainDocuments: [string, ...string[]];
  /** Documents that mark a folder as this layout's. */
  markers: string[];
  /** Documents that may hold a mode, a file list and risks. */
  prose: string[];
  /** Those of them whose mode counts, where not all do. */
  modeDocuments?: string[];
  /** The document whose check boxes tell which steps are done. */
  steps?: string;
  /** Plan documents besides `prose` and those that every layout has. */
  isOtherPlanDocument?(name: string): boolean;
  /** What `warrant new` starts a plan with, the main document first. Blanks stand in braces. */
  template(id: string): Record<string, string>;
  /** The id of the template's criterion, where the handoff's template should name it. */
  firstCriterion?: string;
  /** The files outside a task that the tool rewrites when it archives the task that was at `folderPath`. */
  rewrittenOnArchive?(folderPath: string, names: string[]): string[];
  /** The task's id, where that is not the folder's name. */
  idOf?(folderPath: string): string;
  /** `conditions` are the contract's, which join the criteria. */
  read(files: TaskFiles, conditions: StatedCriterion[]): PlanReading;
}

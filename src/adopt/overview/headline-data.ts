// What a result's one line says. It is all there is of release 0.1.0, and wherever the report is missing or not believed.
import type { ReportData } from '../../generated/report-data.ts';

export type VerdictDigest = Pick<ReportData, 'enforcement' | 'move' | 'gates' | 'waivers' | 'omitted'> & {
  /** False where the line leaves the waivers out, as it does until the change is clear. */
  countsWaivers: boolean;
};

// Each pattern ends before the first word that a pull request could supply.
const OPENING = /^(?:Clear|Waiting|Obstructed)(?: \(([a-z, ]+)\))?/;
const CLEAR = /^ in \w+ mode(?:, with (\d+) waivers?)?\.$/;
// Release 0.1.0 calls the author the Maid.
const MOVE = /^\. (author|maid|brain)'s move \((\w+)/i;

export function digestOfHeadline(headline: string): VerdictDigest | null {
  const [opening, limits = ''] = OPENING.exec(headline) ?? [];
  if (!opening) return null;
  const rest = headline.slice(opening.length);
  const enforcement = limits.includes('advice only') ? 'advise' : 'block';
  const bare: VerdictDigest = { enforcement, move: null, gates: [], waivers: [], omitted: 0, countsWaivers: false };
  const clear = CLEAR.exec(rest);
  if (clear) return { ...bare, omitted: Number(clear[1] ?? 0), countsWaivers: true };
  if (rest.startsWith(' for the checks.')) return { ...bare, move: 'checks' };
  const [, party, gate = ''] = MOVE.exec(rest) ?? [];
  return party ? { ...bare, move: party.toLowerCase() === 'brain' ? 'brain' : 'author', gates: [gate] } : null;
}

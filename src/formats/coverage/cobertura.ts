import { WarrantError } from '../../core/model/problem.ts';
import { LET_IT_FINISH } from '../test-reports/report-text.ts';
import { type Attributes, readXml } from '../test-reports/xml.ts';
import type { CoveredLines } from './covered-lines.ts';

const MOST_FOLDERS = 1000;

/** Streams a Cobertura report's lines. */
export function readCobertura(file: string, path: string, onLines: (lines: CoveredLines) => void): Promise<void> {
  const folders: string[] = [];
  let source: string | undefined;
  return readXml(file, path, {
    kind: 'a Cobertura report',
    roots: ['coverage'],
    wantsText: (tag) => tag === 'source',
    open(tag: string, { filename, number, hits }: Attributes): void {
      if (tag === 'class') source = filename;
      if (tag === 'class' && source) onLines({ source, folders, first: 1, last: 0, ran: false });
      if (tag !== 'line') return;
      if (!source || !/^\d+$/.test(number ?? '') || Number.isNaN(Number(hits))) {
        throw new WarrantError({ path, cause: 'A <line> lacks its file, its number or its hits.', fix: LET_IT_FINISH });
      }
      onLines({ source, folders, first: Number(number), last: Number(number), ran: Number(hits) > 0 });
    },
    close(tag: string, text: string): void {
      if (tag === 'class') source = undefined;
      if (tag === 'source' && folders.length < MOST_FOLDERS) folders.push(text);
    },
  });
}

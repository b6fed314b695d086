import path from 'node:path';
import { PROJECT } from '../support/repo.ts';

export const CONDA_BIN = path.join(process.env.WARRANT_TOOLS ?? path.join(PROJECT, '.tools'), 'conda/bin');
export const tool = (name: string) => path.join(CONDA_BIN, name);

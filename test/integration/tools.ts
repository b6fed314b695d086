import path from 'node:path';
import { PROJECT } from '../support/repo.ts';

export const TOOLS = path.resolve(process.env.WARRANT_TOOLS ?? path.join(PROJECT, '.tools'));
export const CONDA_BIN = path.join(TOOLS, 'conda/bin');
export const tool = (name: string) => path.join(CONDA_BIN, name);

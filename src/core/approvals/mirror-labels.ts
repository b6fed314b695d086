// Any writer can delete a comment, but nobody can delete a label event. So what blocks is repeated in one.
import { loginKey } from '../model/login.ts';
import { type Mode, parseMode } from '../model/mode.ts';

const LONGEST_LABEL = 50;
const MODE_PREFIX = 'warrant:mode:';
const REVOKED_PREFIX = 'revoked:';

export function revokedLabel(login: string): string {
  return `${REVOKED_PREFIX}${loginKey(login)}`.slice(0, LONGEST_LABEL);
}

export function isRevokedLabel(label: string): boolean {
  return label.toLowerCase().startsWith(REVOKED_PREFIX);
}

export function modeLabel(mode: Mode): string {
  return `${MODE_PREFIX}${mode}`;
}

export function modeOfLabel(label: string): Mode | null {
  return label.toLowerCase().startsWith(MODE_PREFIX) ? parseMode(label.slice(MODE_PREFIX.length)) : null;
}

import { VERSION } from '../../generated/version.ts';

export function isEarlier(version: string, than: string = VERSION): boolean {
  return version.localeCompare(than, 'en', { numeric: true }) < 0;
}

export function isNewer(version: string): boolean {
  return isEarlier(VERSION, version);
}

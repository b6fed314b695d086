import fs from 'node:fs';

/** A process that has ended and that nobody has waited for yet does not count, where /proc can tell. */
export function isRunning(pid: number | string): boolean {
  const id = Number(pid);
  if (!Number.isInteger(id) || id <= 0) throw new Error(`${pid} is no process id`);
  try {
    process.kill(id, 0);
    if (!fs.existsSync('/proc/self/stat')) return true;
    const stat = fs.readFileSync(`/proc/${id}/stat`, 'utf8');
    return !/^\) [ZX]/.test(stat.slice(stat.lastIndexOf(')')));
  } catch (error) {
    if (['ESRCH', 'ENOENT'].includes((error as NodeJS.ErrnoException).code ?? '')) return false;
    throw error;
  }
}

/** So many of these people must be chosen. */
export interface Quota {
  among: string[];
  count: number;
}

// Finding the very fewest is hard in general. After so many steps, the best choice so far is kept.
const MOST_STEPS = 2000;

function withChosen(quotas: Quota[], name: string): Quota[] {
  return quotas.flatMap((quota) => {
    if (!quota.among.includes(name)) return quota;
    return quota.count > 1 ? { among: quota.among.filter((other) => other !== name), count: quota.count - 1 } : [];
  });
}

/** The fewest people who fill every quota, as far as it can be filled. Of equals, the one listed first is taken. */
export function fewest(quotas: Quota[]): string[] {
  let best: string[] | undefined;
  let steps = 0;
  function search(open: Quota[], chosen: string[]): void {
    if (open.length === 0) {
      best = chosen;
      return;
    }
    const isFutile = (): boolean => best !== undefined && (chosen.length + 1 >= best.length || steps > MOST_STEPS);
    const narrowest = open.reduce((one, other) => (other.among.length < one.among.length ? other : one));
    const choices = narrowest.among.map((name) => ({ name, left: withChosen(open, name) }));
    for (const { name, left } of choices.sort((a, b) => a.left.length - b.left.length)) {
      if (isFutile()) return;
      steps += 1;
      search(left, [...chosen, name]);
    }
  }
  const possible = quotas.map(({ among, count }) => ({ among, count: Math.min(count, among.length) }));
  search(
    possible.filter(({ count }) => count > 0),
    [],
  );
  return best ?? [];
}

// The one comparison of logins. Letter case and a leading `@` never matter. `robo` and `robo[bot]` are two accounts.
const BOT = '[bot]';

export function withoutAt(login: string): string {
  return login.replace(/^@/, '');
}

/** Equal for two spellings of one account. */
export function loginKey(login: string): string {
  return withoutAt(login).toLowerCase();
}

export function isBotLogin(login: string): boolean {
  return loginKey(login).endsWith(BOT);
}

/** The account of the app with this slug. */
export function botLogin(slug: string): string {
  return isBotLogin(slug) ? slug : `${slug}${BOT}`;
}

export function appSlug(login: string): string | null {
  return isBotLogin(login) ? login.slice(0, -BOT.length) : null;
}

/** `orNamesake` also pairs a person with the bot of that name. It is for rules that restrict, never for rights. */
export function sameLogin(a: string, b: string, { orNamesake = false }: { orNamesake?: boolean } = {}): boolean {
  return orNamesake ? loginKey(botLogin(a)) === loginKey(botLogin(b)) : loginKey(a) === loginKey(b);
}

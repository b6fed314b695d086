const LIFETIME_MS = 60 * 60 * 1000;

export function issue(user, now = Date.now()) {
  return { user, expiresAt: now + LIFETIME_MS };
}

export function accepts(token, now = Date.now()) {
  return Boolean(token.user) && now < token.expiresAt;
}

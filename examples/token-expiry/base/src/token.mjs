export function issue(user) {
  return { user };
}

export function accepts(token) {
  return Boolean(token.user);
}

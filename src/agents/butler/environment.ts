const EVERYWHERE = ['PATH', 'HOME', 'USER', 'LOGNAME', 'LANG', 'LC_ALL', 'TZ', 'TMPDIR'];
const ON_WINDOWS = ['SystemRoot', 'ComSpec', 'PATHEXT', 'USERPROFILE', 'APPDATA', 'LOCALAPPDATA', 'TEMP', 'TMP'];

/** What any program needs, and the variables that the policy names. */
export function minimalEnvironment(from: NodeJS.ProcessEnv, named: readonly string[] = []): NodeJS.ProcessEnv {
  const names = [...EVERYWHERE, ...(process.platform === 'win32' ? ON_WINDOWS : []), ...named];
  return Object.fromEntries(names.flatMap((name) => (typeof from[name] === 'string' ? [[name, from[name]]] : [])));
}

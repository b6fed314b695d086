// The steps' environment in a copy. Nothing in it may lead back to the user's tree, which holds the new code.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { GIT_PLACES } from './copy.ts';
import { placeInCopy } from './installed.ts';

/**
 * Python imports `sitecustomize` as it starts, after it has read where editable installs lie. Such an install is an
 * entry of `sys.path`, or a finder at the end of `sys.meta_path`.
 */
function pythonHook(from: string, to: string): string {
  return `import os, sys
from importlib.machinery import PathFinder

USER, COPY = ${JSON.stringify(from)}, ${JSON.stringify(to)}

def moved(path):
    real = os.path.realpath(path) + os.sep
    installed = real.startswith(os.path.realpath(sys.prefix) + os.sep) or "site-packages" in real
    return os.path.normpath(COPY + real[len(USER):]) if real.startswith(USER + os.sep) and not installed else path

class IntoCopy:
    @staticmethod
    def find_spec(name, path=None, target=None):
        for finder in sys.meta_path[sys.meta_path.index(IntoCopy) + 1:]:
            spec = finder.find_spec(name, path, target) if hasattr(finder, "find_spec") else None
            if spec and spec.has_location and moved(spec.origin) != spec.origin:
                if not os.path.exists(moved(spec.origin)):
                    raise ModuleNotFoundError("No module named " + repr(name), name=name)
                from importlib.util import spec_from_file_location
                return spec_from_file_location(name, moved(spec.origin))
            if spec:
                return spec

sys.path[:] = [moved(path) for path in sys.path if path != os.path.dirname(__file__)]
sys.meta_path.insert(sys.meta_path.index(PathFinder) + 1, IntoCopy)
own = PathFinder.find_spec("sitecustomize")
if own:
    own.loader.exec_module(sys.modules[__name__])
`;
}

/** `hookFolder` is a new folder outside both trees. */
export function environmentIn(env: NodeJS.ProcessEnv, from: string, to: string, hookFolder: string): NodeJS.ProcessEnv {
  const moved = (path: string): string =>
    existsSync(placeInCopy(path, from, to)) ? placeInCopy(path, from, to) : path;
  const entries = Object.entries(env).map(([name, value]) => [
    name,
    value?.split(delimiter).map(moved).join(delimiter),
  ]);
  const inCopy: NodeJS.ProcessEnv = Object.fromEntries(entries);
  mkdirSync(hookFolder);
  writeFileSync(join(hookFolder, 'sitecustomize.py'), pythonHook(from, to));
  const pythonPath = [hookFolder, inCopy.PYTHONPATH].filter(Boolean).join(delimiter);
  return { ...inCopy, ...GIT_PLACES, PWD: to, PYTHONPATH: pythonPath };
}

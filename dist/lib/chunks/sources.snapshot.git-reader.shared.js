import{createRequire as __makeRequire}from'node:module';const require=__makeRequire(import.meta.url);
import{b as e}from"./sources.git.read.shared.js";import{a as t}from"./sources.snapshot.tree-reader.shared.js";function i(r){return t(e(r))}export{i as a};

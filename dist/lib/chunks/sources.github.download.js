import{createRequire as __makeRequire}from'node:module';const require=__makeRequire(import.meta.url);
import{a,b,c}from"./sources.github.download.shared.js";import"./node-fetch.src.errors.abort-error.shared.js";import"./sources.github.transport.shared.js";import"./fetch-blob.from.shared.js";import"./runtime.shared.js";export{b as GONE,a as TOO_LARGE,c as download};

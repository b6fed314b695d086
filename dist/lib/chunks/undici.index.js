import{createRequire as __makeRequire}from'node:module';const require=__makeRequire(import.meta.url);
import{a}from"./undici.index.shared.js";import"./runtime.shared.js";export default a();

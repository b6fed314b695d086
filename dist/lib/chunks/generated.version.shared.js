import{createRequire as __makeRequire}from'node:module';const require=__makeRequire(import.meta.url);
var t="0.2.0";export{t as a};

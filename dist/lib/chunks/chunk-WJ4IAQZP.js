import{createRequire as __require}from'node:module';const require=__require(import.meta.url);
var t="0.1.0";export{t as a};

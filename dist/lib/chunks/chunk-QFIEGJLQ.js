import{createRequire as __makeRequire}from'node:module';const require=__makeRequire(import.meta.url);
var e=".github/warrant.yml";export{e as a};

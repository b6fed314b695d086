import{createRequire as __makeRequire}from'node:module';const require=__makeRequire(import.meta.url);
var t=".github/warrant.yml";function o({origins:e},[i="",...r]){return r.reduce((n,l)=>n?.inside.get(l),e.get(i))}export{t as a,o as b};

import{createRequire as __makeRequire}from'node:module';const require=__makeRequire(import.meta.url);
import{createHash as r}from"node:crypto";function h(t){return`sha256:${r("sha256").update(t).digest("hex")}`}function s(t,n){return r(n.length===64?"sha256":"sha1").update(`blob ${t.length}\0`).update(t).digest("hex")}export{h as a,s as b};

import{createRequire as __makeRequire}from'node:module';const require=__makeRequire(import.meta.url);
function r(e){return e===void 0?[]:Array.isArray(e)?e:[e]}function i({then:e}){return r(e.checks).map(t=>typeof t=="string"?{name:t}:t)}function n({checks:e,rules:t}){return[...e,...t.flatMap(i)]}export{r as a,i as b,n as c};

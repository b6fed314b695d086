import{createRequire as __makeRequire}from'node:module';const require=__makeRequire(import.meta.url);
var t=[".github/CODEOWNERS","CODEOWNERS","docs/CODEOWNERS"];function r(e){return!e.startsWith("@")}function s(e){return e.startsWith("@")&&e.includes("/")}export{t as a,r as b,s as c};

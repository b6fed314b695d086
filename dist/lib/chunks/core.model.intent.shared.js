import{createRequire as __makeRequire}from'node:module';const require=__makeRequire(import.meta.url);
var e=["classify","plan","review","handoff","bind-context","write-contract","design","select","implement","observe","evaluate"];export{e as a};

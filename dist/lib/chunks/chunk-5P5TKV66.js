import{createRequire as __require}from'node:module';const require=__require(import.meta.url);
var e=["classify","plan","review","handoff","bind-context","write-contract","design","select","implement","observe","evaluate"];export{e as a};

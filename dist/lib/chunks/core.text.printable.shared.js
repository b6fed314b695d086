import{createRequire as __makeRequire}from'node:module';const require=__makeRequire(import.meta.url);
function e(r){return r.replace(/[\r\n\t\u2028\u2029]+/g," ").replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,t=>`\\u${t.charCodeAt(0).toString(16).padStart(4,"0")}`).replaceAll("##[","##\u200B[")}export{e as a};

import{createRequire as __makeRequire}from'node:module';const require=__makeRequire(import.meta.url);
var t={all:"warrant",files:"warrant/files"};function n(e){return Math.floor(Date.parse(e)/1e3)}function r(e){return new Date(e*1e3).toISOString().replace(".000","")}export{t as a,n as b,r as c};

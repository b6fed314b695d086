import{createRequire as __makeRequire}from'node:module';const require=__makeRequire(import.meta.url);
var e="[bot]";function o(n){return n.replace(/^@/,"").toLowerCase()}function s(n){return o(n).endsWith(e)}function r(n){return s(n)?n:`${n}${e}`}function g(n,t,{orNamesake:i=!1}={}){return i?o(r(n))===o(r(t)):o(n)===o(t)}export{o as a,s as b,r as c,g as d};

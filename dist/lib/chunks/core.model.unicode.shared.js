import{createRequire as __makeRequire}from'node:module';const require=__makeRequire(import.meta.url);
function f(n,r="NFC"){return/[^\n -~]/.test(n)?n.replace(/[\p{M}\uff9e\uff9f]{30}/gu,"$&\u034F").normalize(r):n}export{f as a};

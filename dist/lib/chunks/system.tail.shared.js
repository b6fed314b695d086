import{createRequire as __makeRequire}from'node:module';const require=__makeRequire(import.meta.url);
function f(t){let a=Buffer.allocUnsafe(t),r=0;return{add(e){let o=e.subarray(-t);r+=e.length;let n=o.copy(a,(r-o.length)%t);o.copy(a,0,n)},bytes(){let e=r%t;return r<t?a.subarray(0,r):Buffer.concat([a.subarray(e),a.subarray(0,e)])},total:()=>r,clear(){r=0}}}export{f as a};

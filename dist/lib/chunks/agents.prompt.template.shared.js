import{createRequire as __makeRequire}from'node:module';const require=__makeRequire(import.meta.url);
import{d as g}from"./report.formats.markdown-inline.shared.js";import{a as f}from"./core.proofs.contract.authority.shared.js";import{c as d}from"./core.model.contract.shared.js";import{a as u}from"./core.text.printable.shared.js";import{i as p}from"./core.model.task.shared.js";import{g as m,p as a}from"./core.text.paths.shared.js";import{c}from"./core.model.mode.shared.js";function j(r,n,i){let t=(r.scope?.allow??[]).flatMap(({pattern:e})=>m(e)),o=n.floors.filter(({paths:e})=>t.some(a(e,"ban"))),l={agent:"an agent reads this",paths:t},y=n.rules.filter(e=>f(e,l)?.unknown.length===0),s=p(r.contract)?.severity.value;return c([s?d[s]:"ultra_light",r.declaredMode??"ultra_light",i?.mode.effective??"ultra_light",...o.map(({mode:e})=>e),...y.flatMap(({then:e})=>e.mode??[])])}var h=/\{\{ ?(\w{1,40}) ?\}\}/g;function V(r,n={}){let i=new Map(Object.entries(n));return r.split(`
`).filter(t=>![...t.matchAll(h)].some(([,o=""])=>i.get(o)===null)).join(`
`).replace(h,(t,o)=>i.get(o)??t).trim()}function _(r,n){let t=n.trimEnd().split(/\r\n|[\r\n\u2028\u2029]/).map(l=>l.split("	").map(u).join("	")).join(`
`),o=g(t,3);return`## ${r}

${o}text
${t}
${o}`}export{j as a,h as b,V as c,_ as d};

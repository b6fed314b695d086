import{createRequire as __makeRequire}from'node:module';const require=__makeRequire(import.meta.url);
import{a as n}from"./report.formats.page.shared.js";import{a as l}from"./core.text.printable.shared.js";var d=`
i { display: inline-block; background: var(--tone); print-color-adjust: exact; }
.tiles { display: flex; flex-wrap: wrap; gap: .8rem; margin: 1.2rem 0; }
.tiles div { flex: 1 1 9rem; padding: .7rem 1rem; border-radius: 6px; background: var(--panel); }
.tiles b { display: block; font-size: 1.9rem; line-height: 1.2; }
.chart { display: grid; grid-template-columns: 11rem minmax(3rem, 1fr) 15rem; gap: .45rem .8rem; align-items: center; }`;function p(r){return n(l(r))}function b(r){return p(r).replace(/`([^`]+)`/g,"<code>$1</code>")}function u(r,a,t){let i=(e,o)=>`<tr>${o.map(m=>`<${e}>${m}</${e}>`).join("")}</tr>`,s=[i("th",r),...a.map(e=>i("td",e))];return`<div class="table${t?` ${t}`:""}"><table>${s.join(`
`)}</table></div>`}export{d as a,p as b,b as c,u as d};

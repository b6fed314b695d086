import{createRequire as __makeRequire}from'node:module';const require=__makeRequire(import.meta.url);
function r(o){return/^warrant\b(?!\W+witness\b)/i.test(o??"")}function t(o,n){return r(o)||n!==void 0&&o===n.workflow}function i({name:o,checkSuite:n},e){return o===e?.job&&(n.workflowRun?.workflow.name??e.workflow)===e.workflow}export{r as a,t as b,i as c};

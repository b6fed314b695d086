import{createRequire as __makeRequire}from'node:module';const require=__makeRequire(import.meta.url);
import{a as r,c as a}from"./generated.gate-facts.shared.js";function o(e,i){let{code:t}=r[e];return t&&i?.tasks.some(({layout:s})=>a.includes(s))?`${e} (${t})`:e}export{o as a};

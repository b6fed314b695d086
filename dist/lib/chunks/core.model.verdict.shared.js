import{createRequire as __makeRequire}from'node:module';const require=__makeRequire(import.meta.url);
import{a as e}from"./generated.gate-facts.shared.js";function o(t){let{code:r}=e[t];return r?`${t} (${r})`:t}export{o as a};

import{createRequire as __require}from'node:module';const require=__require(import.meta.url);
import{a as t}from"./chunk-32G6JBC7.js";function o(e){return t(e,"NFKC").trim().toUpperCase().replace(/^([A-Z]+)[-_ ]?0*(?=\d)/,"$1-")}function a(e){return e.state==="valid"?e.value:null}export{o as a,a as b};

import{createRequire as __makeRequire}from'node:module';const require=__makeRequire(import.meta.url);
import{a as t}from"./core.model.unicode.shared.js";function o(e){return t(e,"NFKC").trim().toUpperCase().replace(/^([A-Z]+)[-_ ]?0*(?=\d)/,"$1-")}function a(e){return e.state==="valid"?e.value:null}export{o as a,a as b};

import{createRequire as __makeRequire}from'node:module';const require=__makeRequire(import.meta.url);
import{a as s}from"./chunk-6ZQ6Y7MA.js";function a(e,r){return e.files.some(t=>t.path===r||t.previousPath===r)}function n(e,r){return e.files.some(t=>t.path===r&&t.status!=="removed"&&!t.carriedOver)}function i(e){return e.files.flatMap(s)}export{a,n as b,i as c};

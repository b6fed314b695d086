import{createRequire as __require}from'node:module';const require=__require(import.meta.url);
import{a as s}from"./chunk-YV2WF6IT.js";function a(e,r){return e.files.some(t=>t.path===r||t.previousPath===r)}function n(e,r){return e.files.some(t=>t.path===r&&t.status!=="removed"&&!t.carriedOver)}function i(e){return e.files.flatMap(s)}export{a,n as b,i as c};

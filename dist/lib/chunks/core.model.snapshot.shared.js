import{createRequire as __makeRequire}from'node:module';const require=__makeRequire(import.meta.url);
import{b as s}from"./core.model.files.shared.js";function a(e,r){return e.files.some(t=>t.path===r||t.previousPath===r)}function n(e,r){return e.files.some(t=>t.path===r&&t.status!=="removed"&&!t.carriedOver)}function i(e){return s(e.files)}export{a,n as b,i as c};

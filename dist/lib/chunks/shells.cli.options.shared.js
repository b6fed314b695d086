import{createRequire as __makeRequire}from'node:module';const require=__makeRequire(import.meta.url);
import{d as t}from"./shells.cli.output.shared.js";var r="(default: origin/HEAD, main, then master)";function e(o=["text","json"]){return new t("--format <format>","how to print the result").choices(o).default("text")}export{r as a,e as b};

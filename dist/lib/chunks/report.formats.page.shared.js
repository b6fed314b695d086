import{createRequire as __makeRequire}from'node:module';const require=__makeRequire(import.meta.url);
var n="default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'",o=`
:root { color-scheme: light dark; --text: #1c2128; --page: #fff; --panel: #f4f6f8; --rule: #d5dae0;
  --good: #17753a; --bad: #c2222d; --pending: #8a5d00; --muted: #59626d; --link: #0a5fc9; }
@media (prefers-color-scheme: dark) {
  :root { --text: #e3e8ee; --page: #10141a; --panel: #1a2029; --rule: #343c47;
    --good: #56c472; --bad: #ff7f78; --pending: #e0b040; --muted: #9aa4b0; --link: #6cb0ff; }
}
body { margin: 0; background: var(--page); color: var(--text); font: 15px/1.5 system-ui, sans-serif; }
main { max-width: 58rem; margin: 0 auto; padding: 2rem 1rem; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 1.75rem; }
h2 { margin: 1.6rem 0 .5rem; font-size: 1.15rem; }
h3 { margin: 1.1rem 0 .3rem; font-size: 1rem; }
p, ul { margin: .4rem 0; }
a { color: var(--link); }
code, pre { font: .87em/1.5 ui-monospace, monospace; }
code { padding: .1em .3em; border-radius: 4px; background: #8882; white-space: pre-wrap; }
pre { padding: .8rem; border-radius: 6px; background: var(--panel); white-space: pre-wrap; user-select: all; }
.good { --tone: var(--good); } .bad { --tone: var(--bad); }
.pending { --tone: var(--pending); } .muted { --tone: var(--muted); }
span[class], h1[class] { color: var(--tone); }
.findings { padding: 0; list-style: none; }
.findings li { margin: .5rem 0; padding: .6rem .9rem; border-left: 4px solid var(--tone); border-radius: 4px;
  background: var(--panel); }
.table { overflow-x: auto; }
table { width: 100%; margin: .4rem 0; border-collapse: collapse; }
th, td { padding: .35rem 1rem .35rem 0; border-bottom: 1px solid var(--rule); text-align: left; vertical-align: top; }
th { color: var(--muted); font-size: .85rem; white-space: nowrap; }
td { min-width: 9rem; }
td:nth-child(-n + 2) { width: 1%; min-width: 0; white-space: nowrap; }
td:nth-child(-n + 2) code { white-space: pre; }
details { margin: .6rem 0; padding: .5rem .9rem; border: 1px solid var(--rule); border-radius: 6px; }
.opens { margin-top: 1.1rem; }
.small { margin-top: 1.1rem; font-size: .85rem; }
blockquote { margin: .4rem 0; padding: 0 .9rem; border-left: 4px solid var(--rule); }
blockquote ul { padding-left: 1.1rem; }
h2 .muted { font-weight: 400; }
summary { cursor: pointer; font-weight: 600; }
`;function i(e){return e.replaceAll("&","&amp;").replaceAll("<","&lt;").replaceAll(">","&gt;").replaceAll('"',"&quot;")}function d({title:e,body:t,css:a="",hasForm:r}){return`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${n}${r?"":"; form-action 'none'"}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="${r?"strict-origin":"no-referrer"}">
<title>${i(e)}</title>
<style>${o}${a}</style>
</head>
<body>
<main>
${t}
</main>
</body>
</html>
`}export{i as a,d as b};

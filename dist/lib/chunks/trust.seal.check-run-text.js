import{createRequire as __makeRequire}from'node:module';const require=__makeRequire(import.meta.url);
import"./runtime.shared.js";import{gzipSync as o}from"node:zlib";var t=65535,r="then run `warrant audit seal.json --key PUBLIC_KEY`.";function h(n){let e=`### Seal

Save this line as \`seal.json\`, ${r}

\`\`\`json
${n}\`\`\``;if(e.length<=t)return e;let a=o(n,{level:9}).toString("base64"),s=`### Seal, compressed

Pass this line through \`base64 -d | gunzip > seal.json\`, ${r}

\`\`\`text
${a}
\`\`\``;return s.length<=t?s:`### No seal

The seal has ${n.length} bytes, which is more than a check run holds. Before merging, make one with \`warrant check --pr OWNER/REPO#N --seal seal.json --key KEY\`.`}export{h as checkRunText};

import{createRequire as __makeRequire}from'node:module';const require=__makeRequire(import.meta.url);
var s={policyBytes:262144,documentBytes:1048576,junitBytes:67108864,sealBytes:67108864,tasks:50,nesting:64,yamlAliases:100,patterns:1e4,wildcardPatterns:1e3,globComparisons:2e9};function B(t){return t>=1048576?`${t/1048576} MiB`:`${t/1024} KiB`}export{s as a,B as b};

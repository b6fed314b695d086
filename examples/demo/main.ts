// `npm run demo` plays both parts; `npm run demo -- local` or `npm run demo -- github` plays one.
import { playOnGitHub } from './github.ts';
import { playLocally } from './local.ts';

const [part] = process.argv.slice(2);
if (part !== 'github') playLocally();
if (part !== 'local') await playOnGitHub();

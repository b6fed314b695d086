// `npm run demo` plays every part; `npm run demo -- witness` plays one.
import { playOnGitHub } from './github.ts';
import { playLean } from './lean.ts';
import { playLocally } from './local.ts';
import { playWitness } from './witness.ts';

const PARTS = [
  { name: 'witness', title: 'The witness: a test counts if it fails without the change', play: playWitness },
  { name: 'lean', title: 'The preset lean: the description is the plan, and CI the evidence', play: playLean },
  { name: 'local', title: 'The preset full: every record is a file', play: playLocally },
  { name: 'github', title: 'The preset full, on GitHub', play: playOnGitHub },
];

const [wanted] = process.argv.slice(2);
const parts = PARTS.filter(({ name }) => wanted === undefined || name === wanted);
if (parts.length === 0) {
  console.error(`The demo has no part "${wanted}". Choose from: ${PARTS.map(({ name }) => name).join(', ')}.`);
  process.exitCode = 2;
}
for (const { name, title, play } of parts) {
  console.log(`\n══ ${title} (npm run demo -- ${name})`);
  await play();
}

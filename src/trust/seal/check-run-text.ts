import { gzipSync } from 'node:zlib';

const MOST_TEXT_BYTES = 65_535;
const AUDIT = 'then run `warrant audit seal.json --key PUBLIC_KEY`.';

/** The App stores nothing, so a seal lives in its check run: as it is, else compressed, else as a word of why not. */
export function checkRunText(seal: string): string {
  const plain = `### Seal\n\nSave this line as \`seal.json\`, ${AUDIT}\n\n\`\`\`json\n${seal}\`\`\``;
  if (plain.length <= MOST_TEXT_BYTES) return plain;
  const packed = gzipSync(seal, { level: 9 }).toString('base64');
  const compressed = `### Seal, compressed\n\nPass this line through \`base64 -d | gunzip > seal.json\`, ${AUDIT}\n\n\`\`\`text\n${packed}\n\`\`\``;
  if (compressed.length <= MOST_TEXT_BYTES) return compressed;
  return (
    `### No seal\n\nThe seal has ${seal.length} bytes, which is more than a check run holds. Before merging, ` +
    'make one with `warrant check --pr OWNER/REPO#N --seal seal.json --key KEY`.'
  );
}

// Maps V8's counts in the given folder, from the bundles and from src/ alike, to the files of src/.
import { basename } from 'node:path';
import { pathToFileURL } from 'node:url';
import { transform } from 'esbuild';
import { CoverageReport } from 'monocart-coverage-reports';

// A file is compiled in up to three ways, and a statement or branch would be counted once for each.
const LINES_ONLY = { metrics: ['lines' as const] };

const GENERATED = /\/src\/generated\/|\/runtime\.shared\.js$/;

const isIn = (folder: string, url: string): boolean => url.startsWith(`${pathToFileURL(folder)}/`);

const report = new CoverageReport({
  outputDir: 'coverage',
  reports: [
    ['v8', LINES_ONLY],
    ['console-summary', LINES_ONLY],
  ],
  entryFilter: ({ url }): boolean => (isIn('dist', url) || isIn('src', url)) && !GENERATED.test(url),
  sourceFilter: (path): boolean => path.startsWith('src/') && !path.startsWith('src/generated/'),
  // The bundles do not name their maps, or Node would copy those into the counts of every process.
  async onEntry(entry): Promise<void> {
    if (isIn('dist', entry.url)) entry.source += `\n//# sourceMappingURL=${basename(entry.url)}.map\n`;
  },
  all: {
    dir: 'src',
    filter: { '**/generated/**': false, '**/*.ts': true },
    async transformer(entry): Promise<void> {
      const { code, map } = await transform(entry.source, {
        loader: 'ts',
        sourcemap: true,
        sourcefile: entry.url,
      });
      Object.assign(entry, { source: code, sourceMap: JSON.parse(map) });
    },
  },
});
await report.addFromDir(String(process.argv[2]));
await report.generate();

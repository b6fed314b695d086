// Loaded into each Node process of a measured program.
process.on('exit', () => {
  require('node:fs').writeSync(2, `\npeak-kib ${process.resourceUsage().maxRSS}\n`);
});

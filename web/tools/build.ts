/* Builds the page into build/share/fray/web. */
import { copyFile, mkdir } from 'node:fs/promises';
import { build } from 'esbuild';
import { writeCredits } from './credits';
import { writeIcons } from './icons';
import { NARRATOR_SOURCES, writeWasm } from './wasm';

const OUTPUT = 'build/share/fray/web';

await mkdir(OUTPUT, { recursive: true });
await Promise.all([
  build({
    entryPoints: {
      main: 'web/src/main.ts',
      style: 'web/style/style.css',
      replay: 'web/src/replay/main.ts',
      'replay-style': 'web/style/replay.css',
    },
    outdir: OUTPUT,
    bundle: true,
    format: 'esm',
    target: ['chrome111', 'firefox121', 'safari16.4'],
    minify: true,
    sourcemap: true,
    metafile: true,
  }).then(({ metafile }) => writeCredits(`${OUTPUT}/credits.txt`, metafile)),
  ...['index.html', 'replay.html', 'favicon.svg'].map((name) =>
    copyFile(`web/${name}`, `${OUTPUT}/${name}`),
  ),
  writeIcons(`${OUTPUT}/icons`),
  /* One after the other, since they share the core's object files. */
  writeWasm(`${OUTPUT}/fray.wasm`).then(() =>
    writeWasm(`${OUTPUT}/narrator.wasm`, NARRATOR_SOURCES),
  ),
]);

// Runs TypeScript on any supported Node.js, by compiling it into build/node first.
//
//   run.js SCRIPT.ts [ARGUMENT...]
//   run.js --test FOLDER [WORD...]   its *.test.ts files; with words, those whose name has one
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import process from 'node:process';
import { build } from 'esbuild';

const OUTPUT = 'build/node';

async function compile(sources) {
  await build({
    entryPoints: sources,
    outbase: '.',
    outdir: OUTPUT,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    target: 'node18',
    sourcemap: 'inline',
  });
  return sources.map((source) => path.join(OUTPUT, source.replace(/\.ts$/, '.mjs')));
}

function findTests(folder, words) {
  return readdirSync(folder)
    .filter((name) => name.endsWith('.test.ts'))
    .filter((name) => words.length === 0 || words.some((word) => name.includes(word)))
    .map((name) => path.join(folder, name));
}

function runNode(parameters) {
  const options = { stdio: 'inherit' };
  return spawnSync(process.execPath, ['--enable-source-maps', ...parameters], options).status ?? 1;
}

async function runTests(folder, ...words) {
  const sources = findTests(folder, words);
  if (sources.length === 0) {
    process.stderr.write(`${folder}: no test matches\n`);
    return 1;
  }
  return runNode(['--test', '--test-reporter=spec', ...(await compile(sources))]);
}

const [first, ...rest] = process.argv.slice(2);
process.exitCode =
  first === '--test' ? await runTests(...rest) : runNode([...(await compile([first])), ...rest]);

/* Gathers the notices of all that the page holds of others' work, to go wherever the page goes. */
import { readdir, readFile, writeFile } from 'node:fs/promises';
import type { Metafile } from 'esbuild';

const HEADING = `Fray's browser client holds this work by others.

== Icons

From https://game-icons.net, by Lorc, Delapouite and the others whom that site names, under CC BY 3.0
(https://creativecommons.org/licenses/by/3.0/). They are changed: reduced to outlines, and recoloured.

== wasi-libc

The .wasm files hold parts of wasi-libc (https://github.com/WebAssembly/wasi-libc), which is under
Apache-2.0 with LLVM's exception, Apache-2.0 or MIT. Those parts come from musl, copyright Rich Felker
and others, under MIT, and from dlmalloc, by Doug Lea, under CC0-1.0.`;

/* Its licence file or, without one, the notices at the heads of the files that were bundled. */
async function noticeOf(folder: string, files: string[]): Promise<string> {
  const licence = (await readdir(folder)).find((name) => /^licen[cs]e/i.test(name));
  if (licence) {
    return readFile(`${folder}/${licence}`, 'utf8');
  }
  const texts = await Promise.all(files.map((file) => readFile(file, 'utf8')));
  const heads = texts.map((text) => /^\/\/ Copyright.*\n(\/\/.*\n)*/.exec(text)?.[0] ?? '');
  return [...new Set(heads)].join('\n').replace(/^\/\/ ?/gm, '');
}

async function describe(folder: string, inputs: string[]): Promise<string> {
  const about = JSON.parse(await readFile(`${folder}/package.json`, 'utf8')) as {
    name: string;
    version: string;
    license: string;
  };
  const files = inputs.filter((file) => file.startsWith(`${folder}/`));
  const notice = await noticeOf(folder, files);
  return `== ${about.name} ${about.version}, under ${about.license}\n\n${notice.trim()}`.trim();
}

export async function writeCredits(file: string, bundled: Metafile): Promise<void> {
  const inputs = Object.keys(bundled.inputs).sort();
  const folders = inputs.flatMap(
    (input) => /^[^:]*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? [],
  );
  const sections = await Promise.all([...new Set(folders)].map((name) => describe(name, inputs)));
  await writeFile(file, `${[HEADING, ...sections].join('\n\n')}\n`);
}

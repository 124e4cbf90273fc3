/* Builds the page into build/share/fray/web. */
import { mkdir, rm } from 'node:fs/promises';
import { writeIcons } from './icons';

const OUTPUT = 'build/share/fray/web';

await rm(OUTPUT, { recursive: true, force: true });
await mkdir(OUTPUT, { recursive: true });
await writeIcons(`${OUTPUT}/icons`);

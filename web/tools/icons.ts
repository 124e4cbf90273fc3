/* Splits the game-icons.net set (CC BY 3.0) into the shards that the page fetches on demand. */
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { ICON_SHARDS, type IconShard, iconShard } from '../src/icon-shard';

const SET = 'node_modules/@iconify-json/game-icons/icons.json';

interface IconSet {
  icons: Record<string, { body: string }>;
  aliases?: Record<string, { parent: string }>;
}

function outline(body: string): string {
  /* A path's first "m" is absolute, and has to stay so once paths are joined. */
  return [...body.matchAll(/ d="([^"]*)"/g)].map((match) => match[1]).join('M0 0');
}

export async function writeIcons(folder: string): Promise<void> {
  const set = JSON.parse(await readFile(SET, 'utf8')) as IconSet;
  const shards = Array.from({ length: ICON_SHARDS }, (): IconShard => ({}));
  for (const name of Object.keys({ ...set.icons, ...set.aliases })) {
    const icon = set.icons[set.aliases?.[name]?.parent ?? name];
    const shard = shards[iconShard(name)];
    if (icon && shard) {
      shard[name] = outline(icon.body);
    }
  }
  await mkdir(folder, { recursive: true });
  for (const [index, shard] of shards.entries()) {
    await writeFile(`${folder}/${index}.json`, JSON.stringify(shard));
  }
}

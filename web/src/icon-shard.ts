/* The icon set is split into small files, so that a player fetches little more than is shown. */

export const ICON_SHARDS = 1024;

/* A shard maps each of its icons' names to an SVG path in a square of this side. */
export const ICON_SIDE = 512;
export type IconShard = Partial<Record<string, string>>;

/* Content may spell "crossed-swords" as it spells ids: "Crossed Swords", "crossed_swords". */
export function iconName(written: string): string {
  return written.trim().toLowerCase().replace(/[ _]/g, '-');
}

/* The FNV-1a hash of the name picks the shard. */
export function iconShard(name: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < name.length; i++) {
    hash = Math.imul(hash ^ name.charCodeAt(i), 0x01000193);
  }
  return (hash >>> 0) % ICON_SHARDS;
}

/* Fetches icons of the game-icons.net set by name, each shard at most once. */
import { ICON_SIDE, type IconShard, iconName, iconShard } from './icon-shard';

const SVG = 'http://www.w3.org/2000/svg';
const shards = new Map<number, Promise<IconShard>>();

async function fetchShard(index: number): Promise<IconShard> {
  try {
    return (await (await fetch(`icons/${index}.json`)).json()) as IconShard;
  } catch {
    shards.delete(index);
    return {};
  }
}

async function find(written: string): Promise<string | undefined> {
  const name = iconName(written);
  if (name === '') {
    return undefined;
  }
  const index = iconShard(name);
  const pending = shards.get(index) ?? fetchShard(index);
  shards.set(index, pending);
  const shard = await pending;
  return Object.hasOwn(shard, name) ? shard[name] : undefined;
}

/* The SVG path of the icon, or of the fallback if the set has none of that name. */
export async function iconOutline(name: string, fallback: string): Promise<string> {
  return (await find(name)) ?? (await find(fallback)) ?? '';
}

/* An element in the text's colour, which fills itself in when the icon arrives. */
export function iconElement(name: string, fallback = 'perspective-dice-six-faces-random'): Element {
  const svg = document.createElementNS(SVG, 'svg');
  const path = document.createElementNS(SVG, 'path');
  svg.setAttribute('viewBox', `0 0 ${ICON_SIDE} ${ICON_SIDE}`);
  svg.setAttribute('class', 'icon');
  svg.setAttribute('aria-hidden', 'true');
  svg.append(path);
  void iconOutline(name, fallback).then((outline) => path.setAttribute('d', outline));
  return svg;
}

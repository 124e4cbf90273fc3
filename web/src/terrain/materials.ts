/* What generated terrain can be made of, and the words in a map that ask for each. */

export const FLOORS = [
  'grass',
  'cave',
  'sand',
  'snow',
  'field',
  'dirt',
  'paving',
  'planks',
] as const;
export const LOWS = ['water', 'lava', 'pit', 'fence'] as const;
export const WALLS = ['rock', 'trees', 'masonry', 'house'] as const;

export type Floor = (typeof FLOORS)[number];
export type Obstacle = (typeof LOWS)[number] | (typeof WALLS)[number];
export type Material = Floor | Obstacle;

/* The first match wins, so "stone wall" is masonry and "cave floor" is cave. */
const WORDS: [Material, RegExp][] = [
  ['lava', /lava|magma/],
  ['water', /water|river|lake|pond|\bsea\b|ocean/],
  ['pit', /\bpits?\b|chasm|abyss/],
  ['fence', /fence/],
  ['house', /house|roof|building/],
  ['trees', /\btree|forest|hedge/],
  ['rock', /rock|cliff|mountain|boulder/],
  ['masonry', /wall|masonry|brick|castle|pillar|city/],
  ['planks', /plank|bridge|dock|\bwood(en)?\b/],
  ['cave', /cave|dungeon|crypt/],
  ['sand', /sand|desert|beach/],
  ['snow', /snow|\bice\b/],
  ['field', /field|crop|farm/],
  ['grass', /grass|meadow|woodland/],
  ['paving', /paving|cobble|stone|floor|plaza|street/],
  ['dirt', /dirt|road|path|trail|mud/],
];

/* The material that a layer's or a tileset's name suggests. */
export function materialNamed(name: string): Material | undefined {
  const words = name.toLowerCase().replace(/[^a-z]+/g, ' ');
  return WORDS.find(([, pattern]) => pattern.test(words))?.[0];
}

export function isFloor(material: Material): material is Floor {
  return (FLOORS as readonly string[]).includes(material);
}

export function isLow(material: Material): boolean {
  return (LOWS as readonly string[]).includes(material);
}

/* A material's overall colour: the base of its pattern, and its pixel on the minimap. */
export const COLORS: Record<Material, string> = {
  grass: '#5b8c47',
  cave: '#6a6472',
  sand: '#d2b67f',
  snow: '#dde6ee',
  field: '#76583a',
  dirt: '#a5855a',
  paving: '#8b8880',
  planks: '#96693f',
  water: '#3579a8',
  lava: '#d9531e',
  pit: '#0b0a10',
  fence: '#7a5733',
  rock: '#504e56',
  trees: '#27522f',
  masonry: '#2e2d39',
  house: '#a4503c',
};

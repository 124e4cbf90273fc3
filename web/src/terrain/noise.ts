/* Repeatable randomness, so that the same tile always looks the same. */

/* From 0 to under 1. */
export function noise(x: number, y: number, salt = 0): number {
  let hash = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(salt, 0x9e3779b1);
  hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return ((hash ^ (hash >>> 16)) >>> 0) / 2 ** 32;
}

/* A sequence of such numbers, seeded by a position. */
export function seededRandom(x: number, y: number): () => number {
  let rolls = 0;
  return () => noise(x, y, ++rolls);
}

export function pick<T>(options: readonly [T, ...T[]], random: number): T {
  return options[Math.floor(random * options.length)] ?? options[0];
}

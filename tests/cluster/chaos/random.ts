/* Not seeded, since real processes would not repeat a run anyway. */

export function between(low: number, high: number): number {
  return low + Math.random() * (high - low);
}

export function chance(probability: number): boolean {
  return Math.random() < probability;
}

export function pick<T>(choices: readonly T[]): T | undefined {
  return choices[Math.floor(between(0, choices.length))];
}

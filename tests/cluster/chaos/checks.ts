/* What must hold whatever the faults, judged from what the players see. */

export const GOODS = ['coin', 'gem', 'pelt'];
export const GOODS_EACH = 1000;
export const MAX_LOST_SECONDS = 5;

const MOMENTS_PER_SECOND = 10;
const TWIN_SAMPLES = 10;

/** Describes each of the goods of which there are more or fewer than the characters began with. */
export function miscounts(characters: { count(item: string): number }[]): string[] {
  const expected = GOODS_EACH * characters.length;
  return GOODS.flatMap((item) => {
    const total = characters.reduce((sum, each) => sum + each.count(item), 0);
    return total === expected ? [] : [`there are ${total} of \`${item}\`, not ${expected}`];
  });
}

export interface Loss {
  seconds: number;
  /** The part that was played while the database was up, and so could have been saved. */
  avoidable: number;
}

/** Follows one character's count of moments, which only falls when play has been lost. */
export class PlayClock {
  /** For each moment so far, whether the database was up when the player saw it. */
  private readonly couldSave: boolean[] = [];

  read(moments: number, isDatabaseUp: boolean): Loss | undefined {
    while (this.couldSave.length < moments) {
      this.couldSave.push(isDatabaseUp);
    }
    const lost = this.couldSave.splice(moments);
    return lost.length === 0
      ? undefined
      : {
          seconds: lost.length / MOMENTS_PER_SECOND,
          avoidable: lost.filter(Boolean).length / MOMENTS_PER_SECOND,
        };
  }
}

export interface Sighting {
  name: string;
  place: string; // a zone, and the character's entity in it
}

/**
 * Finds characters that are in two places. Word of a warp reaches two onlookers at different times,
 * so both places must be seen in ten samples running, each taken from new snapshots only.
 */
export class TwinWatch {
  private streaks = new Map<string, number>();

  sample(sightings: Sighting[]): string[] {
    const places = new Map<string, Set<string>>();
    for (const { name, place } of sightings) {
      places.set(name, (places.get(name) ?? new Set<string>()).add(place));
    }
    const doubled = [...places]
      .filter(([, seen]) => seen.size > 1)
      .map(([name, seen]) => `${name} is in ${[...seen].sort().join(' and ')}`);
    this.streaks = new Map(doubled.map((each) => [each, (this.streaks.get(each) ?? 0) + 1]));
    return doubled.filter((each) => this.streaks.get(each) === TWIN_SAMPLES);
  }
}

/* Fetches a recording from `fray replay --watch`, a chapter at a time. */
import { type DescMessage, fromBinary, type MessageShape } from '@bufbuild/protobuf';
import {
  type Insight,
  type Outline,
  OutlineSchema,
  RecordingSchema,
  type Scenery,
  type Tick,
} from '#proto/recording_pb';
import type { WorldSnapshot } from '#proto/snapshot_pb';

const MAX_KEPT_CHAPTERS = 4;

export interface Frame {
  snapshot: WorldSnapshot;
  insights: Insight[];
}

export interface Chapter {
  scenery: Scenery | undefined;
  frames: Frame[];
}

/* The tick range of a non-empty chapter. A chapter is a run of ticks that decodes on its own. */
export interface ChapterRange {
  chapter: number;
  scenery: number /* the chapter that holds its zone data */;
  first: number;
  last: number;
}

async function fetchPart<Type extends DescMessage>(
  name: string,
  type: Type,
): Promise<MessageShape<Type>> {
  const response = await fetch(`recording/${name}`);
  if (!response.ok) {
    throw new Error(`part ${name} of the recording can no longer be read`);
  }
  return fromBinary(type, new Uint8Array(await response.arrayBuffer()));
}

/* Recorded snapshots have no viewer, so hostility, MP and EP are filled in from the insights. */
function framesOf(ticks: Tick[]): Frame[] {
  const enemies = ticks.flatMap(({ insights }) => insights.filter(({ hostile }) => hostile));
  const hostile = new Set(enemies.map(({ selection }) => selection?.entity));
  return ticks.flatMap(({ view, insights }) => {
    if (view?.body.case !== 'snapshot') {
      return [];
    }
    const snapshot = view.body.value;
    snapshot.entered.forEach((entry) => (entry.hostile = hostile.has(entry.entity)));
    snapshot.stats = snapshot.stats.concat(
      insights.flatMap(({ selection }) => selection?.stats ?? []),
    );
    return [{ snapshot, insights }];
  });
}

async function fetchChapter(number: number): Promise<Chapter> {
  const bodies = (await fetchPart(String(number), RecordingSchema)).entries.map(({ body }) => body);
  return {
    scenery: bodies.find((body) => body.case === 'scenery')?.value,
    frames: framesOf(bodies.flatMap((body) => (body.case === 'tick' ? [body.value] : []))),
  };
}

export class RecordingLoader {
  readonly first: number;
  readonly last: number;
  private readonly ranges: ChapterRange[];
  private readonly cache = new Map<number, Promise<Chapter>>(); /* least recently used first */

  private constructor(readonly outline: Outline) {
    this.ranges = outline.chapters
      .map(({ firstTick, lastTick, scenery }, chapter) => {
        return { chapter, scenery, first: Number(firstTick), last: Number(lastTick) };
      })
      .filter(({ first, last }) => first <= last);
    this.first = this.ranges[0]?.first ?? 0;
    this.last = this.ranges.at(-1)?.last ?? 0;
  }

  static async open(): Promise<RecordingLoader> {
    return new RecordingLoader(await fetchPart('outline', OutlineSchema));
  }

  /* The range that holds the tick, or the next range if the tick lies in a gap. */
  rangeFrom(tick: number): ChapterRange | undefined {
    return this.ranges.find(({ last }) => last >= tick);
  }

  /* The last tick before this one that was recorded. */
  tickBefore(tick: number): number {
    const range = this.ranges.filter(({ first }) => first < tick).at(-1);
    return range ? Math.min(range.last, tick - 1) : this.first;
  }

  chapter(number: number): Promise<Chapter> {
    const chapter = this.cache.get(number) ?? fetchChapter(number);
    this.cache.delete(number);
    this.cache.set(number, chapter);
    [...this.cache.keys()].slice(0, -MAX_KEPT_CHAPTERS).forEach((old) => this.cache.delete(old));
    chapter.catch(() => this.cache.delete(number));
    return chapter;
  }
}

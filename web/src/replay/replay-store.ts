/* A Store that is filled from a recording's frames instead of a server's snapshots. */
import { create } from '@bufbuild/protobuf';
import type { Insight, Scenery } from '#proto/recording_pb';
import { SelectionSchema, type TileChange } from '#proto/snapshot_pb';
import { distance, offset, type Point, wrapped } from '../geometry';
import { Definitions } from '../state/catalog';
import { type Creature, type EntityId, NOBODY } from '../state/creatures';
import { Signal } from '../state/signal';
import { Store } from '../state/store';
import { type Terrain, unpackTerrain } from '../terrain/terrain';
import type { Frame } from './recording-loader';

const MAX_STEP = 3; /* tiles a tick; a longer move is a teleport, and not interpolated */

export interface ZoneData {
  definitions: Definitions;
  terrain: Terrain;
}

export async function unpackZoneData(scenery: Scenery | undefined): Promise<ZoneData> {
  const [catalog, zone] = [scenery?.catalog?.body, scenery?.zone?.body];
  if (catalog?.case !== 'catalog' || zone?.case !== 'zone') {
    throw new Error('the recording does not describe its zone');
  }
  return { definitions: new Definitions(catalog.value), terrain: await unpackTerrain(zone.value) };
}

export class ReplayStore extends Store {
  readonly shownTick = new Signal(0);
  readonly chosen = new Signal(NOBODY);
  /* How far rendering is behind `shownTick`, from 0 to 1 tick, for interpolation. */
  lag = 0;
  readonly prediction = undefined; /* a replay has no local player to predict */
  private readonly insights = new Map<EntityId, Insight>();
  private previousPositions = new Map<EntityId, Point>();
  private readonly originalTiles = new Map<number, TileChange>();

  constructor() {
    super();
    this.chosen.subscribe(() => this.showChosen());
  }

  /* Playback time, which stops while paused. */
  override get tick(): number {
    return this.shownTick.get() - this.lag;
  }

  /* The viewer controls no creature, so this matches no id and no owner. */
  override get ownId(): EntityId {
    return -1n;
  }

  loadZone({ definitions, terrain }: ZoneData): void {
    this.originalTiles.clear();
    this.definitions.set(definitions);
    this.enterZone(terrain);
    this.stage.set('playing');
  }

  /* Shows the last of these frames, which run from the start of their chapter. */
  jumpTo(frames: Frame[]): void {
    const undoing = [...this.originalTiles.values()];
    const last = frames.at(-1);
    for (const { snapshot, insights } of frames.slice(0, -1)) {
      this.creatures.apply(snapshot, this.zone);
      this.noteInsights(snapshot.reset, insights);
    }
    if (last) {
      const tiles = undoing.concat(frames.flatMap(({ snapshot }) => snapshot.tiles));
      this.showNext({ ...last, snapshot: { ...last.snapshot, tiles } });
    }
  }

  showNext({ snapshot, insights }: Frame): void {
    this.previousPositions = new Map(
      this.creatures.all().map((creature) => [creature.id, creature]),
    );
    snapshot.tiles.forEach((change) => this.noteOriginal(change));
    this.noteInsights(snapshot.reset, insights);
    this.shownTick.set(Number(snapshot.tick));
    this.applySnapshot(snapshot);
    this.showChosen();
  }

  renderPosition(creature: Creature): Point {
    const former = this.previousPositions.get(creature.id) ?? creature;
    const back = offset(this.zone, creature, former);
    const share = distance(this.zone, creature, former) > MAX_STEP ? 0 : this.lag;
    return wrapped(this.zone, { x: creature.x + back.x * share, y: creature.y + back.y * share });
  }

  private noteOriginal(change: TileChange): void {
    const terrain = this.terrain.get();
    const index = terrain?.indexOf(change.x, change.y) ?? 0;
    if (!this.originalTiles.has(index)) {
      this.originalTiles.set(index, { ...change, tile: terrain?.tiles[index] ?? 0 });
    }
  }

  private noteInsights(isFirst: boolean, insights: Insight[]): void {
    if (isFirst) {
      this.insights.clear();
    }
    insights.forEach((insight) => this.insights.set(insight.selection?.entity ?? NOBODY, insight));
  }

  private showChosen(): void {
    const creature = this.creatures.get(this.chosen.get());
    const insight = creature && this.insights.get(creature.id);
    const selection = insight?.selection ?? create(SelectionSchema);
    const ticks = this.shownTick.get() - Number(insight?.behaviorTick ?? 0);
    const behaviorTime = ticks / this.zone.tickRate;
    const explanation = selection.explanation && { ...selection.explanation, behaviorTime };
    this.self.set(creature); /* the middle of the minimap */
    this.target.set(creature);
    this.selection.set({ ...selection, explanation });
  }
}

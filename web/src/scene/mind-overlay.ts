/* For builders: the chosen NPC's ranges, path, slot and threats, drawn on the map. */
import { Graphics } from 'pixi.js';
import type { Explanation, Threat } from '#proto/snapshot_pb';
import type { View } from '../game';
import { offset, type Point } from '../geometry';
import { TILE } from './camera';

/* The panel's legend is made from the same table. */
export const RANGES = [
  { key: 'detectionRange', name: 'detection', color: '#ffe17d' },
  { key: 'aggroRange', name: 'aggro', color: '#ff7a6b' },
  { key: 'abilityRange', name: 'ability', color: '#d487ff' },
  { key: 'preferredDistance', name: 'preferred', color: '#6fe39a' },
  { key: 'comfortDistance', name: 'comfort', color: '#6fcfff' },
  { key: 'emergencyDistance', name: 'emergency', color: '#ffa24a' },
  { key: 'leashRange', name: 'leash', color: '#ffffff' },
] as const;

const PATH = 0x7ff5e8;

export class MindOverlay {
  readonly graphics = new Graphics();

  constructor(private readonly game: View) {}

  update(): void {
    const { store, predictor } = this.game;
    const { entity, explanation, threats } = store.selection.get();
    const npc = store.creatures.get(entity);
    this.graphics.clear();
    if (npc && explanation && store.isExplaining.get()) {
      const at = predictor.renderPosition(npc);
      this.drawRanges(at, explanation);
      this.drawThreats(at, threats);
      this.drawPath(at, explanation.path);
      this.drawSlotAndHome(explanation);
    }
  }

  private drawLine(from: Point, to: Point, color: number, width: number): void {
    this.graphics.moveTo(from.x, from.y).lineTo(to.x, to.y).stroke({ color, width });
  }

  private drawRanges(at: Point, explanation: Explanation): void {
    for (const { key, color } of RANGES.filter((range) => explanation[range.key] > 0)) {
      const { x, y } = this.game.camera.toGround(
        key === 'leashRange' ? (explanation.home ?? at) : at,
      );
      this.graphics.circle(x, y, explanation[key] * TILE).stroke({ color, width: 3, alpha: 0.8 });
    }
  }

  /* Each line is as thick as its share of the highest threat. */
  private drawThreats(at: Point, threats: Threat[]): void {
    const { store, predictor, camera } = this.game;
    const highest = Math.max(1, ...threats.map(({ amount }) => amount));
    for (const { entity, amount } of threats) {
      const enemy = store.creatures.get(entity);
      if (enemy) {
        const to = camera.toGround(predictor.renderPosition(enemy));
        this.drawLine(camera.toGround(at), to, 0xff4d3d, 2 + (7 * amount) / highest);
      }
    }
  }

  private drawPath(at: Point, path: Point[]): void {
    let [last, drawn] = [at, this.game.camera.toGround(at)];
    for (const point of path) {
      const step = offset(this.game.store.zone, last, point);
      const next = { x: drawn.x + step.x * TILE, y: drawn.y + step.y * TILE };
      this.drawLine(drawn, next, PATH, 4);
      this.graphics.circle(next.x, next.y, 7).fill(PATH);
      [last, drawn] = [point, next];
    }
  }

  private drawSlotAndHome({ slot, home }: Explanation): void {
    if (slot) {
      const { x, y } = this.game.camera.toGround(slot);
      this.graphics.regularPoly(x, y, 0.75 * TILE, 4).stroke({ color: 0xffe17d, width: 4 });
    }
    if (home) {
      const { x, y } = this.game.camera.toGround(home);
      this.graphics.regularPoly(x, y, 14, 3).fill(0xffffff);
    }
  }
}

/* Short-lived sprites: sparks, rings, dust and missiles. */
import { type ColorSource, Container, Sprite } from 'pixi.js';
import { along, type Point } from '../geometry';
import { type Camera, TILE } from './camera';
import { type Shape, shapeTexture } from './textures';

const MAX_PARTICLES = 600;

/* Lengths are in tiles. A pair is interpolated from first to second over the particle's life. */
export interface Particle {
  shape?: Shape /* by default a glow */;
  tint: ColorSource;
  life: number /* seconds */;
  at: Point | ((progress: number) => Point);
  size: [number, number];
  alpha?: [number, number];
  lift?: [number, number] /* up the screen */;
  rotation?: number /* as a direction in the zone */;
}

export class Particles {
  readonly container = new Container();
  private live: { particle: Particle; sprite: Sprite; age: number }[] = [];

  constructor(private readonly camera: Camera) {}

  add(particle: Particle): void {
    if (this.live.length < MAX_PARTICLES) {
      const { shape = 'glow', tint } = particle;
      const rotation = this.camera.projection.projectAngle(particle.rotation ?? 0);
      const sprite = new Sprite({ texture: shapeTexture(shape), anchor: 0.5, tint, rotation });
      this.live.push({ particle, sprite: this.container.addChild(sprite), age: 0 });
    }
  }

  /* Sparks that fly out from a point and slow down, drifting up by `rise`. */
  burst(center: Point, tint: ColorSource, count: number, reach: number, rise = 0): void {
    for (let i = 0; i < count; i++) {
      const [angle, length] = [2 * Math.PI * Math.random(), reach * (0.4 + 0.6 * Math.random())];
      const at = (progress: number) => along(center, angle, length * (1 - (1 - progress) ** 3));
      const life = 0.4 + 0.4 * Math.random();
      this.add({ tint, life, at, size: [0.34, 0.08], alpha: [1, 0.4], lift: [0, rise] });
    }
  }

  clear(): void {
    this.live.splice(0).forEach(({ sprite }) => sprite.destroy());
  }

  update(seconds: number): void {
    for (const entry of this.live) {
      const { at, size, life, alpha = [1, 0], lift = [0, 0] } = entry.particle;
      const progress = entry.age / life;
      const mix = ([from, to]: [number, number]) => from + (to - from) * progress;
      entry.age += seconds;
      if (progress < 1) {
        entry.sprite.position.copyFrom(
          this.camera.toScene(typeof at === 'function' ? at(progress) : at),
        );
        entry.sprite.y -= TILE * mix(lift);
        entry.sprite.setSize(TILE * mix(size));
        entry.sprite.alpha = mix(alpha);
      } else {
        entry.sprite.destroy();
      }
    }
    this.live = this.live.filter(({ sprite }) => !sprite.destroyed);
  }
}

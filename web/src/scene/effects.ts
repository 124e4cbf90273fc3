/* What each event looks like on the map. */
import { Shape, Targeting } from '#proto/catalog_pb';
import { type Event, EventFlag, EventType } from '#proto/snapshot_pb';
import { abilityEmblem } from '../emblems';
import { along, offset, type Point } from '../geometry';
import type { EntityId } from '../state/creatures';
import type { Store } from '../state/store';
import type { CreatureLayer, Footstep } from './creature-layer';
import type { Particle, Particles } from './particles';

const AREA_SPARKS = 36;

export class Effects {
  private readonly handlers: Partial<Record<EventType, (event: Event, at: Point) => void>> = {
    [EventType.DAMAGE]: (event, at) => this.hit(event, at),
    [EventType.HEAL]: (_, at) => this.particles.burst(at, 0x8dffb0, 7, 0.5, 0.9),
    [EventType.RESTORE]: (_, at) => this.particles.burst(at, 0x6fb7ff, 7, 0.5, 0.9),
    [EventType.CAST]: (event, at) => this.swing(event, at),
    [EventType.PROJECTILE]: (event) => this.launch(event),
    [EventType.AREA]: (event) => this.blast(event),
    [EventType.AURA]: (event, at) => this.ripple(at, this.isDebuff(event) ? 0xb06cff : 0xffe17d),
    [EventType.COUNTER]: (_, at) => this.ripple(at, 0x9fd8ff),
    [EventType.TAUNT]: (_, at) => this.ripple(at, 0xff5a4a),
    [EventType.DEATH]: (_, at) => this.particles.burst(at, 0xcfc8e8, 16, 1, 0.8),
    [EventType.LEVEL]: (_, at) => this.particles.burst(at, 0xffe17d, 24, 1, 1.4),
    [EventType.RESPAWN]: (event) => this.particles.burst(event, 0xffe17d, 18, 0.8, 1.4),
    [EventType.TELEPORT]: (event, at) => this.streak(at, event, 0x9fb8ff),
  };

  constructor(
    private readonly store: Store,
    private readonly creatures: CreatureLayer,
    private readonly particles: Particles,
  ) {
    store.terrain.subscribe(() => particles.clear());
    store.events.listen((event) => {
      if (!document.hidden) {
        this.handlers[event.type]?.(event, this.positionOf(event.target) ?? event);
      }
    });
    creatures.footsteps.listen((footstep) => this.raiseDust(footstep));
  }

  private positionOf(id: EntityId): Point | undefined {
    return this.creatures.tokenOf(id)?.at ?? this.store.creatures.get(id);
  }

  private colorOf(event: Event): string {
    return abilityEmblem(this.store.definitions.get().ability(event.ability)).color;
  }

  private isDebuff(event: Event): boolean {
    return this.store.definitions.get().aura(event.aura).debuff;
  }

  private angle(from: Point, to: Point): number {
    const { x, y } = offset(this.store.zone, from, to);
    return Math.atan2(y, x);
  }

  private between(from: Point, to: Point, share: number): Point {
    const { x, y } = offset(this.store.zone, from, to);
    return { x: from.x + x * share, y: from.y + y * share };
  }

  private hit(event: Event, at: Point): void {
    if (event.flags & EventFlag.PERIODIC) {
      this.particles.burst(at, 0xff9a6a, 3, 0.4, 0.4);
    } else {
      this.creatures.tokenOf(event.target)?.flinch();
      this.particles.burst(at, this.colorOf(event), event.flags & EventFlag.CRITICAL ? 18 : 8, 0.9);
    }
  }

  private swing(event: Event, at: Point): void {
    const caster = this.creatures.tokenOf(event.source);
    const ability = this.store.definitions.get().ability(event.ability);
    caster?.strike();
    if (caster && event.source !== event.target && ability.target !== Targeting.SELF) {
      const rotation = this.angle(caster.at, at);
      const sweep = (progress: number) => along(caster.at, rotation, 0.25 + 0.35 * progress);
      caster.lungeTowards(rotation);
      if (ability.range === 0) {
        this.particles.add({
          shape: 'slash',
          tint: 0xfff2dd,
          life: 0.25,
          at: sweep,
          size: [1.1, 1.7],
          rotation,
        });
      }
    }
  }

  private launch(event: Event): void {
    const from = this.positionOf(event.source);
    if (!from) {
      return;
    }
    const [tint, life] = [this.colorOf(event), Math.max(event.duration, 0.1)];
    const at = (progress: number) =>
      this.between(from, this.positionOf(event.target) ?? event, progress);
    const withTrail = (progress: number) => {
      this.particles.add({ tint, life: 0.3, at: at(progress), size: [0.45, 0.1] });
      return at(progress);
    };
    const missile = (look: Omit<Particle, 'life'>) =>
      this.particles.add({ ...look, life, alpha: [1, 1] });
    if (this.store.definitions.get().ability(event.ability).graphic.includes('arrow')) {
      const rotation = this.angle(from, at(1));
      missile({ shape: 'arrow', tint: 0xfff2dd, at: withTrail, size: [1, 1], rotation });
    } else {
      missile({ tint, at: withTrail, size: [0.85, 0.85] });
      missile({ tint: 0xffffff, at, size: [0.35, 0.35] });
    }
  }

  private blast(event: Event): void {
    const { area } = this.store.definitions.get().ability(event.ability);
    const from = this.positionOf(event.source);
    const tint = this.colorOf(event);
    if (area?.shape === Shape.CHAIN) {
      this.streak(event, this.positionOf(event.target) ?? event, tint);
    } else if (area?.shape === Shape.CIRCLE) {
      const side = 2 * area.radius;
      this.particles.add({
        shape: 'ring',
        tint,
        life: 0.45,
        at: event,
        size: [side / 2, side * 1.1],
      });
      this.particles.add({ tint, life: 0.5, at: event, size: [side, side * 1.3], alpha: [0.7, 0] });
      this.particles.burst(event, tint, AREA_SPARKS, area.radius);
    } else if (area && from && area.duration === 0) {
      const spread = area.shape === Shape.CONE ? (area.angle * Math.PI) / 180 : 0;
      for (let i = 0; i < AREA_SPARKS; i++) {
        const angle = this.angle(from, event) + spread * (Math.random() - 0.5);
        const length = (area.length || area.radius) * Math.sqrt(Math.random());
        const at = (progress: number) => along(from, angle, length * Math.min(1, 3 * progress));
        this.particles.add({ tint, life: 0.55, at, size: [0.5, 0.9] });
      }
    }
  }

  private ripple(at: Point, tint: number): void {
    this.particles.add({ shape: 'ring', tint, life: 0.45, at, size: [1, 2] });
  }

  private streak(from: Point, to: Point, tint: number | string): void {
    for (let share = 0; share <= 1; share += 0.1) {
      const at = this.between(from, to, share);
      this.particles.add({ tint, life: 0.2 + 0.3 * share, at, size: [0.8, 0.3] });
    }
  }

  private raiseDust({ at: { x, y }, isSprinting }: Footstep): void {
    const size: [number, number] = isSprinting ? [0.5, 1.1] : [0.3, 0.55];
    const at = { x: x + 0.2 * (Math.random() - 0.5), y };
    this.particles.add({
      tint: 0xe6dcc3,
      life: 0.5,
      at,
      size,
      alpha: [0.45, 0],
      lift: [-0.4, -0.4],
    });
  }
}

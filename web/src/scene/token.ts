/* One creature on the map: a round token or a sprite, animated according to its states. */
import { Container, Sprite } from 'pixi.js';
import type { CreatureInfo } from '#proto/catalog_pb';
import { EntityFlag, Posture } from '#proto/snapshot_pb';
import { creatureEmblem } from '../emblems';
import type { View } from '../game';
import { distance, type Point } from '../geometry';
import { type Creature, has, isDead } from '../state/creatures';
import { TILE } from './camera';
import {
  type Animation,
  animationOf,
  ANIMATIONS,
  diameterOf,
  EMOTIONS,
  FOOT_DROP,
  type Pose,
  RELATION_COLORS,
  relationOf,
  spriteOf,
} from './appearance';
import { SpriteBody } from './sprite-body';
import { iconTexture, type Shape, shapeTexture, tokenTexture } from './textures';

const STRIDE = 1.15; /* tiles from one footstep to the next */
/* In seconds. */
const LUNGE_TIME = 0.25;
const FLASH_TIME = 0.2;
const STILL_AFTER = 0.12; /* enough to bridge a late snapshot */

const POSTURES: Partial<Record<Posture, Pose>> = {
  [Posture.RESTING]: { height: -0.16, lift: -0.08 },
  [Posture.SLEEPING]: { height: -0.1, turn: -1.2 },
  [Posture.UNCONSCIOUS]: { turn: 1.5, height: -0.1, width: -0.1 },
};
const CORPSE: Pose = { turn: 1.5, width: -0.25, height: -0.25 };

/* Sizes are fractions of the token's diameter. */
function part(
  shape: Shape,
  size: number,
  look: { tint?: number; alpha?: number; y?: number } = {},
) {
  return new Sprite({
    texture: shapeTexture(shape),
    anchor: 0.5,
    width: size,
    height: size,
    ...look,
  });
}

/* The icon for its most important status, shown in the token's corner. */
function badgeOf(creature: Creature, { shop, bank }: CreatureInfo): string | undefined {
  if (isDead(creature)) {
    return has(creature, EntityFlag.HAS_LOOT) ? 'swap-bag' : undefined;
  }
  const badges: [boolean, string][] = [
    [has(creature, EntityFlag.STUNNED), 'knocked-out-stars'],
    [creature.posture === Posture.UNCONSCIOUS, 'knocked-out-stars'],
    [has(creature, EntityFlag.FEARED), 'screaming'],
    [has(creature, EntityFlag.ROOTED), 'crossed-chains'],
    [has(creature, EntityFlag.PROTECTED), 'checked-shield'],
    [has(creature, EntityFlag.HIDDEN), 'hood'],
    [creature.posture === Posture.SLEEPING, 'night-sleep'],
    [shop !== undefined, 'two-coins'],
    [bank, 'locked-chest'],
    [has(creature, EntityFlag.HAS_DIALOGUE), 'chat-bubble'],
  ];
  return badges.find(([applies]) => applies)?.[1];
}

export class Token {
  isSprinting = false;
  private readonly shadow = part('glow', 1.35, { tint: 0x000000, alpha: 0.6, y: FOOT_DROP });
  private readonly reticle = part('reticle', 1.5);
  private readonly notch = part('notch', 1.38);
  private readonly face = part('disc', 1);
  private readonly flash = part('disc', 1);
  private readonly guard = part('ring', 1.3, { tint: 0x9fd8ff });
  private readonly eyes = part('eyes', 0.34, { y: -0.4 });
  private readonly badge = part('disc', 0.46);
  private readonly disc = new Container({ children: [this.face, this.flash, this.eyes] });
  private readonly sprite = new SpriteBody();
  /* Under a sprite, it tells friend from foe as a token's rim does. */
  private readonly footRing = part('ring', 1, { y: FOOT_DROP });
  private readonly body = new Container({
    children: [this.disc, this.sprite.container, this.guard],
  });
  readonly container = new Container({
    children: [this.shadow, this.footRing, this.reticle, this.notch, this.body, this.badge],
  });

  private appearanceOf: Creature | undefined;
  private age = 0;
  private stillFor = Infinity;
  private walked = 0;
  private lunge = { angle: 0, left: 0 };
  private flashLeft = 0;

  constructor(
    private readonly game: View,
    public at: Point,
  ) {}

  lungeTowards(angle: number): void {
    this.lunge = { angle: this.game.camera.projection.projectAngle(angle), left: LUNGE_TIME };
  }

  strike(): void {
    this.sprite.playOnce('attack');
  }

  flinch(): void {
    this.flashLeft = FLASH_TIME;
    this.sprite.playOnce('hurt');
  }

  /* Returns true on a footstep. */
  update(creature: Creature, seconds: number): boolean {
    const { store, predictor } = this.game;
    const own =
      creature.id === store.ownId && !predictor.prediction?.isLed
        ? predictor.prediction
        : undefined;
    const moved = this.place(creature, seconds);
    const isMoving = this.stillFor < STILL_AFTER;
    this.isSprinting = own ? own.isSprinting !== 0 : has(creature, EntityFlag.SPRINTING);
    this.updateAppearance(creature);
    const heading = own && isMoving ? Math.atan2(own.facingY, own.facingX) : creature.facing;
    const facing = this.game.camera.projection.projectAngle(heading);
    const animation = animationOf(creature.behavior, isMoving, this.isSprinting);
    this.turn(facing, seconds);
    this.updateSprite(creature, animation, facing, seconds);
    this.pose(creature, animation, seconds);
    this.reticle.visible = store.target.get()?.id === creature.id;
    this.reticle.rotation = this.age;

    this.walked += has(creature, EntityFlag.FLYING) || isDead(creature) ? 0 : moved;
    const hasStepped = this.walked >= STRIDE;
    this.walked %= STRIDE;
    return hasStepped;
  }

  /* Returns how far it moved. */
  private place(creature: Creature, seconds: number): number {
    const at = this.game.predictor.renderPosition(creature);
    const moved = distance(this.game.store.zone, this.at, at);
    this.at = at;
    this.age += seconds;
    this.stillFor = moved > 0.4 * seconds ? 0 : this.stillFor + seconds;
    this.container.position.copyFrom(this.game.camera.toScene(at));
    /* Corpses lie under everyone, and nobody hides the player's token. Sprites go by depth. */
    const isOnTop = creature.id === this.game.store.ownId && this.disc.visible;
    const layer = isOnTop ? 1 : isDead(creature) ? -1 : 0;
    this.container.zIndex = this.container.y + 1e6 * layer;
    const isFaint = has(creature, EntityFlag.EVADING) || has(creature, EntityFlag.HIDDEN);
    this.container.alpha = Math.min(4 * this.age, isFaint ? 0.5 : 1);
    return moved;
  }

  private updateAppearance(creature: Creature): void {
    if (creature === this.appearanceOf) {
      return;
    }
    this.appearanceOf = creature;
    const { store } = this.game;
    const isAlive = !isDead(creature);
    const rim = isAlive ? RELATION_COLORS[relationOf(creature, store)] : '#999999';
    const { tint, isWideEyed = false } = EMOTIONS[creature.emotion];
    const badge = badgeOf(creature, this.game.store.definitions.get().creature(creature));
    this.container.scale.set(TILE * diameterOf(creature, store.zone));
    this.face.texture = tokenTexture(creatureEmblem(creature, store), rim);
    this.face.tint = isAlive ? tint : 0x8a8592;
    this.sprite.container.tint = isAlive ? tint : 0xffffff;
    this.reticle.tint = this.notch.tint = this.footRing.tint = rim;
    this.shadow.visible = isAlive;
    this.body.alpha = isAlive || badge ? 1 : 0.45;
    this.guard.visible = has(creature, EntityFlag.DEFENDING);
    this.eyes.visible = isAlive && isWideEyed;
    this.badge.visible = badge !== undefined;
    this.badge.texture = badge ? iconTexture(badge) : shapeTexture('disc');
    this.badge.tint = isAlive ? 0xffffff : 0xffd35c;
  }

  /* Shows the sprite if there is one and its image has loaded, and the token otherwise. */
  private updateSprite(
    creature: Creature,
    animation: Animation,
    facing: number,
    seconds: number,
  ): void {
    const { store } = this.game;
    const { container } = this.sprite;
    const found = spriteOf(creature, store);
    container.scale.set((found?.scale ?? 1) / diameterOf(creature, store.zone));
    container.y = FOOT_DROP;
    container.visible =
      !!found && this.sprite.update(found.sheet, creature, animation, facing, seconds);
    this.disc.visible = !container.visible;
    this.notch.visible = this.disc.visible && !isDead(creature);
    this.footRing.visible = container.visible && !isDead(creature);
    this.footRing.height = 0.5;
    this.shadow.height = container.visible ? 0.6 : this.shadow.width;
  }

  private turn(facing: number, seconds: number): void {
    const error = facing - this.notch.rotation;
    this.notch.rotation += Math.atan2(Math.sin(error), Math.cos(error)) * Math.min(1, 16 * seconds);
  }

  private pose(creature: Creature, animation: Animation, seconds: number): void {
    const time = this.age + creature.slot;
    const hover = has(creature, EntityFlag.FLYING)
      ? { lift: 0.35 + 0.06 * Math.sin(3 * time) }
      : {};
    /* A sprite's frames do its moving, and its falling if it has a death animation. */
    const motion = this.disc.visible
      ? [ANIMATIONS[animation](time), EMOTIONS[creature.emotion].pose(time)]
      : [];
    const corpse = this.disc.visible || this.sprite.action !== 'death' ? [CORPSE] : [];
    const poses: Pose[] = isDead(creature)
      ? corpse
      : [...motion, hover, POSTURES[creature.posture] ?? {}];
    const sum = (key: keyof Pose) => poses.reduce((total, pose) => total + (pose[key] ?? 0), 0);
    this.lunge.left = Math.max(0, this.lunge.left - seconds);
    this.flashLeft = Math.max(0, this.flashLeft - seconds);
    const thrust = 0.3 * Math.sin((Math.PI * this.lunge.left) / LUNGE_TIME);
    this.body.x = sum('x') + thrust * Math.cos(this.lunge.angle);
    this.body.y = -sum('lift') + thrust * Math.sin(this.lunge.angle);
    this.body.rotation = sum('turn');
    this.body.scale.set(1 + sum('width'), 1 + sum('height'));
    this.flash.alpha = (0.75 * this.flashLeft) / FLASH_TIME;
    this.flash.visible = this.flashLeft > 0;
    this.badge.position.set(0.4, 0.3 + 0.04 * Math.sin(4 * time));
  }
}

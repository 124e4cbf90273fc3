/* A creature drawn from its sprite sheet, in place of a token's disc. */
import { Container, ImageSource, Rectangle, Sprite, Texture } from 'pixi.js';
import type { Sprite as Sheet, SpriteFrame } from '#proto/catalog_pb';
import { type Choice, chooseAnimation, frameAt, secondsOf } from '../art/animations';
import { loadImage } from '../art/images';
import { type Creature, isDead } from '../state/creatures';
import { type Animation, BEHAVIORS } from './appearance';

const MAX_PIXEL_ART_HEIGHT = 96; /* pixels; a taller sprite is smoothed */

/* Undefined until the image has loaded, and for good if it cannot be. */
const sources = new Map<string, ImageSource | undefined>();
const textures = new WeakMap<SpriteFrame, Texture>();

function sourceOf({ imageUrl, height }: Sheet): ImageSource | undefined {
  if (!sources.has(imageUrl)) {
    const scaleMode = height > MAX_PIXEL_ART_HEIGHT ? 'linear' : 'nearest';
    sources.set(imageUrl, undefined);
    void loadImage(imageUrl).then((resource) =>
      sources.set(imageUrl, resource && new ImageSource({ resource, scaleMode })),
    );
  }
  return sources.get(imageUrl);
}

function textureOf(source: ImageSource, frame: SpriteFrame): Texture {
  const { x, y, width, height, rotated } = frame;
  const stored = rotated ? new Rectangle(x, y, height, width) : new Rectangle(x, y, width, height);
  const texture = textures.get(frame) ?? new Texture({ source, frame: stored });
  textures.set(frame, texture);
  return texture;
}

/* The actions that would suit what it is doing, the best first. */
function actionsFor(creature: Creature, motion: Animation): string[] {
  const behavior = BEHAVIORS[creature.behavior];
  /* An attack is played once for each blow, and not looped. */
  const own = behavior.animation === motion && motion !== 'attack' ? [behavior.name] : [];
  if (isDead(creature)) {
    return ['death'];
  }
  if (motion === 'walk' || motion === 'run') {
    return [...own, motion, 'walk', 'run', 'idle'];
  }
  return [...(creature.cast ? ['cast'] : []), ...own, 'idle'];
}

export class SpriteBody {
  private readonly sprite = new Sprite();
  /* Its unit is the sheet's pixel, and its origin the creature's feet. */
  readonly container = new Container({ children: [this.sprite] });
  /* The action being shown, or '' while the sheet has none that suits. */
  action = '';
  private seconds = 0;
  private oneShot: string | undefined;

  /* Plays an action through once, if the sheet has it. Being hurt does not cut a blow short. */
  playOnce(action: 'attack' | 'hurt'): void {
    if (action === 'attack' || !this.oneShot) {
      this.oneShot = action;
      this.seconds = this.action === action ? 0 : this.seconds;
    }
  }

  /* Returns false, and shows nothing, while the sheet's image is not to be had. */
  update(
    sheet: Sheet,
    creature: Creature,
    motion: Animation,
    facing: number,
    seconds: number,
  ): boolean {
    const source = sourceOf(sheet);
    const actions = actionsFor(creature, motion);
    const wanted = this.oneShot && !isDead(creature) ? [this.oneShot, ...actions] : actions;
    const choice = chooseAnimation(sheet, wanted, facing);
    const time = this.advance(choice, creature, seconds);
    /* With nothing that suits, it holds a first frame. */
    const shown =
      choice ?? chooseAnimation(sheet, ['idle', 'walk', sheet.animations[0]?.action ?? ''], facing);
    const frame = shown && frameAt(shown.animation, time);
    if (source && frame) {
      this.sprite.texture = textureOf(source, frame);
      this.sprite.rotation = frame.rotated ? -Math.PI / 2 : 0;
      this.sprite.position.set(frame.offsetX, frame.offsetY + (frame.rotated ? frame.height : 0));
      this.container.scale.x = Math.abs(this.container.scale.x) * (shown.isMirrored ? -1 : 1);
    }
    return source !== undefined;
  }

  /* Returns the time within the animation. */
  private advance(choice: Choice | undefined, creature: Creature, seconds: number): number {
    const action = choice?.animation.action ?? '';
    const length = choice ? secondsOf(choice.animation) : 0;
    /* A corpse that comes into view has finished falling. */
    const start = isDead(creature) && this.action === '' ? length : 0;
    this.seconds = action === this.action ? this.seconds + seconds : start;
    this.action = action;
    const isOnce = action === this.oneShot || isDead(creature);
    if (action !== this.oneShot || this.seconds >= length) {
      this.oneShot = undefined;
    }
    return !choice ? 0 : isOnce ? this.seconds : this.seconds % length;
  }
}

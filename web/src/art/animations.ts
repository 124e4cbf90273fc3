/* Chooses a sprite's animation for an action and a direction, and its frame for a time. */
import type { Sprite, SpriteAnimation, SpriteFrame } from '#proto/catalog_pb';
import { modulo } from '../geometry';

const ANY_DIRECTION = -1;
/* Degrees. They settle ties, so that a creature on a diagonal does not flicker between two views. */
const VERTICAL_PENALTY = 6;
const MIRROR_PENALTY = 1;

export interface Choice {
  animation: SpriteAnimation;
  isMirrored: boolean;
}

function degreesApart(a: number, b: number): number {
  return Math.abs(modulo(a - b + 180, 360) - 180);
}

/* One without a direction is taken to face east, and serves where no other is within a quarter turn. */
function costOf({ animation: { direction }, isMirrored }: Choice, facing: number): number {
  const drawn = direction === ANY_DIRECTION ? 0 : direction;
  const apart = degreesApart(isMirrored ? 180 - drawn : drawn, facing);
  return (
    (direction === ANY_DIRECTION ? 80 + apart / 20 : apart) +
    (drawn % 180 === 90 ? VERTICAL_PENALTY : 0) +
    (isMirrored ? MIRROR_PENALTY : 0)
  );
}

/* Of the first action that the sheet has, the nearest view. `facing` is in radians, on the screen. */
export function chooseAnimation(
  sheet: Sprite,
  actions: string[],
  facing: number,
): Choice | undefined {
  const action = actions.find((each) => sheet.animations.some((has) => has.action === each));
  const degrees = (facing * 180) / Math.PI;
  return sheet.animations
    .filter((animation) => animation.action === action)
    .flatMap((animation) => [false, true].map((isMirrored) => ({ animation, isMirrored })))
    .sort((a, b) => costOf(a, degrees) - costOf(b, degrees))[0];
}

export function secondsOf({ frames }: SpriteAnimation): number {
  return frames.reduce((sum, { milliseconds }) => sum + milliseconds, 0) / 1000;
}

/* Past the end, the last frame. */
export function frameAt({ frames }: SpriteAnimation, seconds: number): SpriteFrame | undefined {
  let left = 1000 * seconds;
  return frames.find(({ milliseconds }) => (left -= milliseconds) < 0) ?? frames.at(-1);
}

/* How emotions, behaviours, combat states and the hours look. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BehaviorState } from '#proto/snapshot_pb';
import { tintAt } from '../../web/src/scene/daylight';
import {
  animationOf,
  ANIMATIONS,
  BEHAVIORS,
  COMBAT_STATES,
  EMOTIONS,
} from '../../web/src/scene/appearance';

test('every emotion has its icon and tint', () => {
  assert.deepEqual(
    Object.values(EMOTIONS).map(({ name, icon, tint }) => `${name} ${icon} ${tint.join()}`),
    [
      'calm  1,1,1',
      'alert ! 1,1,1',
      'angry !! 1,0.7,0.7',
      'afraid ... 0.8,0.8,1',
      'happy <3 1,1,0.8',
      "sad :'( 0.7,0.7,0.8",
      'confused ? 0.9,0.8,1',
    ],
  );
});

test('no two emotions or animations pose alike', () => {
  const poses = [...Object.values(EMOTIONS).map(({ pose }) => pose), ...Object.values(ANIMATIONS)];
  assert.equal(new Set(poses.map((pose) => JSON.stringify(pose(0.3)))).size, 12);
});

test('every behaviour has its animation', () => {
  const using = (wanted: string) =>
    Object.values(BEHAVIORS)
      .flatMap(({ name, animation }) => (animation === wanted ? [name] : []))
      .join(' ');
  assert.deepEqual(Object.keys(ANIMATIONS).map(using), [
    'idle guard working',
    'patrol return wander follow',
    'chase flee',
    'interact',
    'attack',
  ]);
});

test('a sprinter runs, and a chaser who is held fast does not', () => {
  assert.equal(animationOf(BehaviorState.BEHAVIOR_IDLE, true, true), 'run');
  assert.equal(animationOf(BehaviorState.BEHAVIOR_IDLE, true, false), 'walk');
  assert.equal(animationOf(BehaviorState.BEHAVIOR_CHASE, false, false), 'idle');
});

test('music plays while engaging and in combat', () => {
  assert.deepEqual(
    Object.values(COMBAT_STATES).map(({ shown, music }) => [shown, music]),
    [
      ['', false],
      ['[!]', true],
      ['[COMBAT]', true],
      ['[...]', false],
      ['[DEAD]', false],
    ],
  );
});

test('night is darker than day, and the light never jumps', () => {
  assert.ok(tintAt(0)[3] > 3 * tintAt(12)[3]);
  for (let minute = 0; minute < 24 * 60; minute++) {
    const next = ((minute + 1) / 60) % 24;
    assert.ok(Math.abs(tintAt(minute / 60)[3] - tintAt(next)[3]) < 0.01);
  }
});

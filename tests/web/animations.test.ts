/* Which of a sprite's animations and frames is shown. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { create } from '@bufbuild/protobuf';
import { SpriteAnimationSchema, SpriteSchema } from '#proto/catalog_pb';
import { chooseAnimation, frameAt } from '../../web/src/art/animations';

const sheet = create(SpriteSchema, {
  animations: [
    ...[0, 90, 270].map((direction) => ({ action: 'walk', direction })),
    { action: 'attack', direction: -1 },
  ],
});

function chosen(actions: string[], degrees: number): string | undefined {
  const choice = chooseAnimation(sheet, actions, (degrees * Math.PI) / 180);
  const { action, direction } = choice?.animation ?? {};
  return choice && `${action} ${direction}${choice.isMirrored ? ' mirrored' : ''}`;
}

test('the nearest view is chosen, and a missing side is mirrored from the other', () => {
  assert.equal(chosen(['chase', 'run', 'walk'], 100), 'walk 90');
  assert.equal(chosen(['walk'], -80), 'walk 270');
  assert.equal(chosen(['walk'], 170), 'walk 0 mirrored');
  assert.equal(chosen(['attack', 'walk'], 10), 'attack -1');
  assert.equal(chosen(['attack'], 170), 'attack -1 mirrored');
  assert.equal(chosen(['death'], 0), undefined);
});

test('a creature on a diagonal keeps one view', () => {
  assert.deepEqual([chosen(['walk'], 44), chosen(['walk'], 46)], ['walk 0', 'walk 0']);
});

test('each frame lasts its own time, and the last one stays', () => {
  const frames = [100, 300].map((milliseconds, x) => ({ x, milliseconds }));
  const animation = create(SpriteAnimationSchema, { frames });
  assert.deepEqual(
    [0, 0.099, 0.1, 9].map((seconds) => frameAt(animation, seconds)?.x),
    [0, 0, 1, 1],
  );
});

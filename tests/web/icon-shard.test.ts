/* How content's spelling of an icon finds its shard. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ICON_SHARDS, iconName, iconShard } from '../../web/src/icon-shard';

test('an icon may be spelt as an id is', () => {
  assert.equal(iconName(' Crossed Swords'), 'crossed-swords');
  assert.equal(iconName('crossed_swords'), 'crossed-swords');
});

test('shards follow the FNV-1a hash', () => {
  assert.equal(iconShard('foobar'), 0xbf9cf968 % ICON_SHARDS);
});

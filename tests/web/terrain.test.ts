/* Which material generated terrain gives each tile. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { create } from '@bufbuild/protobuf';
import { ZoneSchema } from '#proto/catalog_pb';
import { Terrain } from '../../web/src/terrain/terrain';
import { materialNamed } from '../../web/src/terrain/materials';

/* One row of tiles: 0 open, 1 wall, 2 low. */
function row(tiles: number[], layers: Record<string, number[]> = {}, wrap = false): Terrain {
  const art = {
    tilesets: [
      { firstGid: 1, name: 'things' },
      { firstGid: 50, name: 'desert_2' },
    ],
  };
  return new Terrain(
    create(ZoneSchema, { width: tiles.length, height: 1, wrap, art }),
    Uint8Array.from(tiles),
    Object.entries(layers).map(([name, cells]) => ({
      name,
      opacity: 1,
      cells: Uint32Array.from(cells),
    })),
  );
}

test('words in a name choose a material', () => {
  const names = ['Stone Wall', 'cave_floor', 'Main-Street', 'Trees2', 'Research', 'Ground'];
  assert.deepEqual(names.map(materialNamed), [
    'masonry',
    'cave',
    'paving',
    'trees',
    undefined,
    undefined,
  ]);
});

test("the topmost layer wins, and a tileset's name stands in for a layer's", () => {
  const terrain = row([0, 0, 0], {
    Grass: [1, 1, 1],
    Road: [0, 1, 1],
    Terrain: [0, 0, 0x80000032],
  });
  assert.deepEqual(
    [0, 1, 2].map((x) => terrain.floorAt(x, 0)),
    ['grass', 'dirt', 'sand'],
  );
});

test('what blocks always looks it, and what is open never does', () => {
  const terrain = row([0, 1, 2, 1, 1], { Houses: [1, 1, 1, 0, 0], Water: [0, 0, 0, 1, 0] });
  assert.deepEqual(
    [0, 1, 2, 3, 4].map((x) => terrain.obstacleAt(x, 0)),
    [undefined, 'house', 'water', 'water', 'rock'],
  );
});

test('the edge of a zone is closed off, unless it wraps', () => {
  assert.equal(row([0, 0]).obstacleAt(-1, 0), 'trees');
  assert.equal(row([0, 0], {}, true).obstacleAt(-1, 0), undefined);
});

test('a zone that is mostly cave is underground', () => {
  assert.equal(row([0, 0, 0], { Cave: [1, 1, 0] }).isUnderground, true);
  assert.equal(row([0, 0, 0], { Cave: [1, 0, 0] }).isUnderground, false);
});

/* Combat movement, with the orders arriving over real sockets. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { EventType, OrderType } from '#proto/snapshot_pb';
import { Player } from './support/player';
import { Server } from './support/server';
import { until } from './support/until';

const TILE = 64;

for (const movement of ['free', 'tile']) {
  test(`a runner whose order comes second never shakes off its attacker: ${movement}`, async (t) => {
    const server = new Server(t);
    server.editWorld(/spawners = \[[^]*?\n\]/, `pvp = true\nmovement = "${movement}"`);
    server.editWorld('name = "Fighter"', 'name = "Fighter"\nhp = 100000');
    const attacker = await Player.guest(await server.start(), 'Ana');
    const runner = await Player.guest(server, 'Bo');
    runner.order({ type: OrderType.WALK_TO, point: { x: 13.5, y: 10.5 } });
    const victim = await attacker.see('Bo');
    await until(() => victim.x === 13.5 * TILE);
    await attacker.orderOn(OrderType.ATTACK, 'Bo');
    await attacker.event(EventType.DAMAGE);

    const gaps: number[] = [];
    attacker.socket.on('message', () => {
      gaps.push(Math.hypot(victim.x - attacker.self.x, victim.y - attacker.self.y));
    });
    await attacker.orderOn(OrderType.ATTACK, 'Bo');
    runner.order({ type: OrderType.WALK_TO, point: { x: 23.5, y: 10.5 }, sprint: true });
    await until(() => victim.x === 23.5 * TILE);

    // Each of the two positions is rounded to a 64th of a tile.
    assert.ok(gaps.length > 5);
    assert.ok(Math.max(...gaps) <= TILE + 1, gaps.join(' '));
  });
}

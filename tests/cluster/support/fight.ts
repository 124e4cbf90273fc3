/* A fight with the dragon, in which nothing changes unless the player strikes. */
import { OrderType } from '#proto/snapshot_pb';
import type { Player } from '../../server/support/player';
import { until } from '../../server/support/until';
import { warp } from './cluster';

export const DRAGON_HP = 1000;
export const JAB = 10;

async function select(player: Player, entity: bigint): Promise<void> {
  player.send({ case: 'select', value: { entity } });
  await until(() => player.view.selection?.entity === entity, 'the selection to change');
}

/** What the player can see of the dragon, once it has a foe and is casting. */
export async function readFight(player: Player) {
  const { entity } = (await player.see('dragon')).entry;
  await select(player, player.self.entry.entity); // so that the dragon's threats are sent afresh
  await select(player, entity);
  return until(() => {
    const { hp, cast } = player.view.withId(entity);
    const threats = player.view.selection?.threats ?? [];
    return threats.length > 0 && cast !== undefined && { entity, hp, cast, threats };
  }, 'the dragon to fight');
}

/** Orders one blow, and waits until the dragon's health falls. */
export async function jab(player: Player): Promise<void> {
  const { entry, hp } = await player.see('dragon');
  await until(() => player.cooldown('jab') === 0);
  const def = player.number('abilities', 'jab');
  player.order({ type: OrderType.CAST, def, target: entry.entity });
  await until(() => player.view.withId(entry.entity).hp < hp, 'the blow to land');
}

export async function startFight(player: Player): ReturnType<typeof readFight> {
  await warp(player, 'lair');
  await jab(player);
  return readFight(player);
}

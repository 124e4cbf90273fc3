/* What a client of the protocol does in the world tests/support/market. */
import { EventType, OrderType, TradeStep, type Event } from '#proto/snapshot_pb';
import type { Player } from './player';
import { until } from './until';

export const MARKET = 'tests/support/market';

export async function deal(
  player: Player,
  type: OrderType,
  npc: string,
  item: string,
  value: number,
): Promise<void> {
  const target = (await player.see(npc)).entry.entity;
  player.order({ type, target, def: player.number('items', item), value });
}

/** Waits for one, and forgets it. */
export async function refusal(player: Player): Promise<Event> {
  const event = await player.event(EventType.REFUSED);
  player.view.events.splice(player.view.events.indexOf(event), 1);
  return event;
}

/** Chooses an answer to the hunter's greeting. */
export async function reply(player: Player, value: number): Promise<void> {
  await player.orderOn(OrderType.TALK, 'hunter');
  await until(() => player.view.dialogue?.npc);
  player.order({ type: OrderType.REPLY, value });
}

/** How the text that begins so reads for the player. */
export function filled(player: Player, start: string): string | undefined {
  return player.view.texts?.texts.find(({ text }) => text.startsWith(start))?.filled;
}

export async function openTrade(asker: Player, other: Player): Promise<void> {
  await asker.orderOn(OrderType.TRADE, other.self.entry.name);
  const asked = await other.event(
    EventType.TRADE,
    ({ value }) => value === BigInt(TradeStep.ASKED),
  );
  other.order({ type: OrderType.TRADE, target: asked.source });
  await until(() => asker.view.trade?.open && other.view.trade?.open);
}

/** Returns once both have seen it. */
export async function offer(from: Player, item: string, count: number, to: Player): Promise<void> {
  const before = from.view.trade?.revision;
  from.order({ type: OrderType.OFFER, def: from.number('items', item), value: count });
  await until(() => [from, to].every((player) => player.view.trade?.revision !== before));
}

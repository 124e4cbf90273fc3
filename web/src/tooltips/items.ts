/* What an item's tooltip says, and how it compares with what is worn in its slot. */
import type { EffectInfo, ItemInfo } from '#proto/catalog_pb';
import { countText, idText } from '../panels/wording';
import type { Definitions } from '../state/catalog';
import type { Stack } from '../state/inventory';
import { abilityCard, type Card, type Comparison, present } from './cards';
import { auraLines, bonusText, effectText } from './effects';
import { conditionText } from './quantity';

function isFlatBonus({ type, percent, formulas, condition }: EffectInfo): boolean {
  return type === 'stat' && percent === 0 && formulas.length === 0 && !condition;
}

/* Its own stats, and those of its aura that are plain numbers. */
function bonusesOf(item: ItemInfo, definitions: Definitions): { stat: string; add: number }[] {
  return [...item.stats, ...definitions.aura(item.aura).effects.filter(isFlatBonus)];
}

function attackLines({ attack }: ItemInfo, definitions: Definitions): string[] {
  if (!attack) {
    return [];
  }
  const { name, facts, lines } = abilityCard(definitions.ability(attack), definitions);
  return [`Attacks with ${name} (${facts.join(', ')}): ${lines.join('. ')}`];
}

/* What wearing it does, apart from the bonuses that can be subtracted. */
function otherLines(item: ItemInfo, definitions: Definitions): string[] {
  const context = { definitions, within: [] };
  const { effects } = definitions.aura(item.aura);
  const flat = effects.filter(isFlatBonus).map((effect) => effectText(effect, context));
  const lines = auraLines(item.aura, context).filter((line) => !flat.includes(line));
  return [...attackLines(item, definitions), ...lines];
}

function changesFrom(worn: ItemInfo, item: ItemInfo, definitions: Definitions) {
  const sums = new Map<string, number>();
  for (const [each, sign] of [
    [item, 1],
    [worn, -1],
  ] as const) {
    for (const { stat, add } of bonusesOf(each, definitions)) {
      sums.set(stat, (sums.get(stat) ?? 0) + sign * add);
    }
  }
  const kept = otherLines(item, definitions);
  const lost = otherLines(worn, definitions).filter((line) => !kept.includes(line));
  return [
    ...[...sums]
      .filter(([, add]) => Math.abs(add) > 1e-4)
      .map(([stat, add]) => ({ text: bonusText(stat, add), isGain: add > 0 })),
    ...lost.map((line) => ({ text: `Loses: ${line}`, isGain: false })),
  ];
}

/* In a full slot, it takes the place of the first other item there. */
function comparisons(number: number, definitions: Definitions, inventory: Stack[]): Comparison[] {
  const item = definitions.item(number);
  const inSlot = inventory.filter(({ slot }) => slot && slot === item.slot);
  const isFull = inSlot.reduce((sum, { worn }) => sum + worn, 0) >= Math.max(1, item.places);
  const rivals = inSlot.filter((stack) => stack.item !== number);
  const compared = rivals.map((stack, i) => {
    const worn = definitions.item(stack.item);
    const title = `${isFull && i === 0 ? 'In place of' : 'Compared with'} your ${worn.name}`;
    return { title, changes: changesFrom(worn, item, definitions) };
  });
  const free = { title: `You have a free ${idText(item.slot)} slot` };
  return item.slot && !isFull ? [free, ...compared] : compared;
}

/* In the currency of a shop that sells it, or else of the world's first shop. */
function priceText(number: number, definitions: Definitions): string | undefined {
  const { price } = definitions.item(number);
  const shops = definitions.catalog.mobs.flatMap(({ shop }) => shop ?? []);
  const shop = shops.find(({ sells }) => sells.includes(number)) ?? shops[0];
  return price > 0 && shop
    ? `price ${countText(definitions.item(shop.currency), price)}`
    : undefined;
}

/* With an inventory, it is compared with what is worn there. */
export function itemCard(number: number, definitions: Definitions, inventory?: Stack[]): Card {
  const item = definitions.item(number);
  const { name, slot, ability, aura, stats, bound, condition, description } = item;
  const use = ability ? abilityCard(definitions.ability(ability), definitions) : undefined;
  return {
    name,
    facts: present([idText(slot), ...(use?.facts ?? []), priceText(number, definitions)]),
    lines: present([
      ...stats.map(({ stat, add }) => bonusText(stat, add)),
      ...attackLines(item, definitions),
      ...(use?.lines ?? []),
      ...auraLines(aura, { definitions, within: [] }),
      condition && `Only if ${conditionText(condition)}`,
      bound && 'Bound to you: it cannot be traded',
    ]),
    comparisons: inventory && comparisons(number, definitions, inventory),
    description,
  };
}

/* The demo's first quest, a trade with a player who is on a phone, and a purchase. */
import assert from 'node:assert/strict';
import type { TestContext } from 'node:test';
import type { Browser } from 'playwright-core';
import { EntityFlag } from '#proto/snapshot_pb';
import { until } from '../../server/support/until';
import { serverFor } from '../support/browser';
import { Player } from '../support/player';
import { checkWindowFits, itemIn } from '../support/windows';

const PHONE = {
  ...{ viewport: { width: 390, height: 700 }, deviceScaleFactor: 0.5 },
  ...{ hasTouch: true, isMobile: true },
};
/* Of worlds/demo/maps/town.tmx. */
const SQUARE = { x: 27, y: 23 };
const GATE = { x: 41, y: 21 };
const OUTSIDE_THE_GATE = { x: 47, y: 20.5 };
const FIELD = { x: 50, y: 16 };
const MARKET = { x: 21, y: 18.5 };

function countOf({ page }: Player, item: string): Promise<number> {
  return page.evaluate((wanted) => {
    const { items } = window.fray.store.inventory.get();
    return Number(items.find(({ id }) => id === wanted)?.count ?? 0);
  }, item);
}

/* Loots if there is a corpse near, and otherwise attacks the nearest rat. */
async function collectTails(player: Player): Promise<void> {
  await until(async () => {
    const hasLoot = await player.page.evaluate((flag) => {
      const { creatures, self } = window.fray.store;
      const { x = NaN, y = NaN } = self.get() ?? {};
      return creatures
        .all()
        .some((rat) => rat.flags & flag && Math.hypot(rat.x - x, rat.y - y) < 7);
    }, EntityFlag.HAS_LOOT);
    await player.page.keyboard.press(hasLoot ? 'e' : 'f', { delay: 250 });
    return (await countOf(player, 'rat_tail')) >= 3;
  }, 'three rat tails');
}

/* A rat that followed the player into town would interrupt a dialogue with its bite. */
async function leaveTheField(player: Player): Promise<void> {
  const isAlone = () =>
    player.page.evaluate(() => {
      const { creatures, ownId } = window.fray.store;
      return !creatures
        .all()
        .some((rat) => rat.name === 'field rat' && rat.hp > 0 && rat.target === ownId);
    });
  const attack = () => player.page.keyboard.press('f', { delay: 250 }).then(() => false);
  await player.walk(FIELD);
  await until(async () => {
    await player.walk(OUTSIDE_THE_GATE, GATE);
    const wasAlone = await isAlone();
    await until(async () => (await isAlone()) || attack(), 'the rats to die');
    return wasAlone;
  }, 'no rat to follow');
}

async function doTheFirstQuest(player: Player): Promise<void> {
  const mark = player.page.locator('.plate', { hasText: 'the reeve' }).locator('.quest-mark');
  await player.reads('Log', 'has work for you');
  await mark.getByText('!').waitFor();
  await player.clickCreature('the reeve');
  await player.press(/Where do I start/);
  await player.press(/East gate/);
  await player.reads('Quest tracker', '0/3');
  await player.walk(OUTSIDE_THE_GATE, FIELD);
  await collectTails(player);
  await player.reads('Quest tracker', 'Ready to hand in');
  await leaveTheField(player);
  await player.walk(SQUARE);
  await mark.getByText('?').waitFor();
  await player.clickCreature('the reeve');
  await player.press(/Here are three rat tails/);
  await player.press(/I will bring it back/);
  await player.reads('Quest tracker', 'Dressed for the road');
  await player.panel('Player').getByTitle('Level').getByText('2').waitFor();
}

async function declineAndThenAsk(phone: Player, partner: Player): Promise<void> {
  await partner.say('/trade Bo');
  await partner.reads('Trade request', 'You have asked Bo to trade.');
  await phone.panel('Trade request').getByText('Decline').tap();
  await partner.panel('Trade request').waitFor({ state: 'hidden' });
  const { x, y } = await phone.pixelOf((await phone.sees('Ada')).picture);
  await phone.page.touchscreen.tap(x, y);
  await phone.panel('Target').getByRole('button', { name: 'Trade' }).tap();
  await partner.reads('Trade request', 'Bo asks to trade.');
  await partner.page.keyboard.press('e');
}

async function offerCoins(player: Player, count: number): Promise<void> {
  await itemIn(player, 'Carried', 'Coin').click();
  await player.panel('Trade').getByLabel('How many').fill(String(count));
  await player.press(`Offer ${count} coins`);
}

async function trade(ada: Player, bo: Player): Promise<void> {
  const tap = (name: string) => bo.panel('Trade').getByRole('button', { name }).tap();
  const coins = await countOf(ada, 'coin');
  await declineAndThenAsk(bo, ada);
  await itemIn(bo, 'Carried', 'Healing potion').tap();
  await tap('More');
  await tap('Offer 2 healing potions');
  await offerCoins(ada, 3);
  await bo.reads('Their offer', '×3');
  await tap('Accept');
  await ada.reads('Trade', 'Bo has accepted.');
  await offerCoins(ada, 2);
  await bo.reads('Trade', 'Ada changed the offer. Your acceptance is withdrawn.');
  await itemIn(bo, 'Your offer', 'Healing potion').tap();
  await ada.press('Accept');
  await bo.reads('Their offer', 'accepted');
  await checkWindowFits(bo, 'Trade');
  await ada.screenshot('trade');
  await tap('Accept');
  for (const player of [ada, bo]) {
    await player.panel('Trade').waitFor({ state: 'hidden' });
  }
  const counts = [ada, bo].flatMap((each) => [
    countOf(each, 'coin'),
    countOf(each, 'healing_potion'),
  ]);
  assert.deepEqual(await Promise.all(counts), [coins - 2, 4, 2, 0]);
}

async function buyTheRing(player: Player): Promise<void> {
  await player.walk(MARKET);
  await player.clickCreature('the merchant');
  await player.reads('Dialogue', 'Show me your wares');
  await player.screenshot('merchant');
  await player.press(/Show me your wares/);
  await itemIn(player, 'Buy', 'Ring of might').click();
  await player.press('Buy 1 ring of might for 25 coins');
  await player.page.keyboard.press('i');
  await player.press(/Ring of might.*Equip/);
  await player.reads('Quest tracker', 'Ready to hand in');
}

export async function playTheDemo(test: TestContext, browser: Browser): Promise<void> {
  const server = serverFor(test, 'worlds/demo');
  /* Four rats may attack at once, and would kill a knight who is slowed by a busy machine. */
  server.editWorld(/^hp = \d+$/m, 'hp = 5000', 'classes/knight.toml');
  await server.start();
  const ada = await Player.open(test, browser, server.url);
  await ada.playAsGuest('Ada', 'Knight');
  await doTheFirstQuest(ada);
  const bo = await Player.open(test, browser, server.url, PHONE);
  await bo.playAsGuest('Bo', 'Mage');
  await trade(ada, bo);
  await bo.page.close();
  await buyTheRing(ada);
}

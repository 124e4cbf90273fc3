/* Errands in a small town: a quest, a shop, a bank, gear and a gate. */
import assert from 'node:assert/strict';
import type { TestContext } from 'node:test';
import type { Browser } from 'playwright-core';
import { serverFor } from '../support/browser';
import { Player } from '../support/player';
import { checkWindowFits, itemIn } from '../support/windows';

const GATE = { x: 11.5, y: 4.5 };
const GOLD_RING = '<b>gold</b> ring';

async function takeTheQuest(player: Player): Promise<void> {
  await player.page.locator('.plate', { hasText: 'smith' }).getByText('!').waitFor();
  await player.clickCreature('smith');
  await player.press(/Any work/);
  await player.reads('Quest tracker', /^Potion0\/2$/);
  await player.page.locator('.quest-mark:visible').waitFor({ state: 'hidden' });
  await player.page.keyboard.press('l');
  await player.reads('Quests', 'The smith is thirsty, Ada.');
  await checkWindowFits(player, 'Quests');
  await player.page.keyboard.press('Escape');
}

async function compareRings(player: Player): Promise<void> {
  await player.page.keyboard.press('i');
  await player.press(/Tin ring.*Equip/);
  await player.reads('Quest tracker', /^Wear a ring✓$/);
  await player.page.keyboard.press('Escape');
  await player.clickCreature('smith');
  await player.reads('Dialogue', 'Shop');
  await player.page.keyboard.press('2');
  await itemIn(player, 'Buy', GOLD_RING).hover();
  assert.match(
    await player.page.getByRole('tooltip').innerText(),
    /finger · price 25 coins\s+\+4 strength.\s+You have a free finger slot\s+Compared with your tin ring\s+\+3 strength\s+-5 hp max/,
  );
  await player.screenshot('comparison');
}

async function shopByMouse(player: Player): Promise<void> {
  assert.match(await player.page.locator('.item.unaffordable').innerText(), /gold/);
  await itemIn(player, 'Buy', GOLD_RING).click();
  await player.glimpses('[role=alert]', /^You need 25 coins and have 10\.$/, () =>
    player.press(`Buy 1 ${GOLD_RING} for 25 coins`),
  );
  await itemIn(player, 'Sell', 'Pelt').click();
  await player.press('Max');
  await player.press('Fewer');
  await checkWindowFits(player, 'Shop');
  await player.press('Sell 8 pelts for 32 coins');
  await player.reads('Shop', 'You have 42 coins');
}

async function shopByKeyboard(player: Player): Promise<void> {
  const { keyboard } = player.page;
  for (const key of ['Tab', 'Tab', 'Tab', 'Tab', 'Enter', 'x', 'Enter']) {
    await keyboard.press(key);
  }
  await player.reads('Shop', 'How many?');
  for (const key of ['Backspace', '2', 'ArrowUp', 'Enter']) {
    await keyboard.press(key);
  }
  await player.reads('Shop', 'You have 36 coins');
  await player.reads('Quest tracker', 'Ready to hand in');
  await keyboard.press('Escape');
  await player.reads('Dialogue', 'Farewell');
  await keyboard.press('Escape');
  await player.panel('Dialogue').waitFor({ state: 'hidden' });
}

async function finishTheQuest(player: Player): Promise<void> {
  await player.glimpses('[role=alert]', /^You need 1 key and have none\.$/, () =>
    player.clickOn(GATE),
  );
  await player.page.locator('.plate', { hasText: 'smith' }).getByText('?').waitFor();
  await player.clickCreature('smith');
  await player.glimpses('.announcements', /The key is cold/, () => player.press(/Here you are/));
  await player.reads('Log', 'The key is cold in your hand.');
  await player.panel('Player').getByTitle('Experience: 20/100').waitFor();
  assert.equal(await player.panel('Player').getByTitle('Level').innerText(), '2');
  await player.panel('Quest tracker').waitFor({ state: 'hidden' });
  await player.press('Quests (L)');
  await player.reads('Finished', 'A dry throat');
  await player.page.keyboard.press('Escape');
}

async function useTheBank(player: Player): Promise<void> {
  await player.clickCreature('banker');
  await itemIn(player, 'Carried', 'Coin').hover();
  assert.equal(await player.page.getByRole('tooltip').innerText(), 'Coin');
  await itemIn(player, 'Carried', 'Coin').click();
  await player.press('Deposit 36 coins');
  await itemIn(player, 'In the bank', '×36').click();
  await player.panel('Bank').getByLabel('How many').fill('6');
  await checkWindowFits(player, 'Bank');
  await player.press('Withdraw 6 coins');
  await player.reads('In the bank', '×30');
  await itemIn(player, 'Carried', 'Key').hover();
  await player.page.getByRole('tooltip').getByText('Bound to you').waitFor();
}

/* Walking off also closes the bank. */
async function passTheGate(player: Player): Promise<void> {
  const isWood = async () => {
    const [red = 0, green = 0] = await player.colorAt({ x: GATE.x + 0.2, y: GATE.y + 0.1 });
    return red > green + 30;
  };
  await player.page.keyboard.down('a');
  await player.panel('Bank').waitFor({ state: 'hidden' });
  await player.page.keyboard.up('a');
  await player.walk({ x: 8.5, y: 4.5 });
  await player.clickOn({ x: 10.3, y: 4.5 });
  await player.sees('Ada', ({ x }) => x > 10);
  assert.ok(await isWood());
  await player.page.keyboard.press('e');
  await player.reads('Log', 'The gate opens.');
  await player.clickOn({ x: 13.5, y: 4.5 });
  await player.sees('Ada', ({ x }) => x > 13.3);
  await player.screenshot('open-gate');
  assert.ok(!(await isWood()));
  await player.clickOn(GATE);
  await player.reads('Log', 'The gate closes.');
}

export async function runErrands(test: TestContext, browser: Browser): Promise<void> {
  const server = await serverFor(test, 'tests/browser/worlds/town').start();
  const player = await Player.open(test, browser, server.url);
  await player.playAsGuest('Ada', 'Squire');
  await takeTheQuest(player);
  await compareRings(player);
  await shopByMouse(player);
  await shopByKeyboard(player);
  await finishTheQuest(player);
  await useTheBank(player);
  await passTheGate(player);
}

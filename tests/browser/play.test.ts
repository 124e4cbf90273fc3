/* The page against the real server. One file, so that one browser serves and no two run at once. */
import { after, before, test } from 'node:test';
import type { Browser } from 'playwright-core';
import { manageAnAccount } from './stories/account';
import { chatThroughCuts } from './stories/chat';
import { playTheDemo } from './stories/demo';
import { playOnAPhone } from './stories/phone';
import { buildAWorld } from './stories/builder';
import { hasRealMap, fightOnARealMap } from './stories/real-map';
import { watchARecording } from './stories/recording';
import { liveALife } from './stories/life';
import { hasRealRoom, showARealRoom, showOwnArt } from './stories/art';
import { fightByKeyboard } from './stories/controls';
import { checkEveryTooltip } from './stories/tooltips';
import { playWithTactics } from './stories/tactics';
import { fightByTouch } from './stories/touch';
import { runErrands } from './stories/town';
import { launch } from './support/browser';

let browser: Browser;
before(async () => {
  browser = await launch();
});
after(() => browser.close());

test(
  "on a running MMO's map two players meet, and monsters chase, fight, die and respawn",
  { skip: !hasRealMap && 'the public test files are absent' },
  (context) => fightOnARealMap(context, browser),
);
test('an account signs in, talks, fights, loots, dies and reconnects', (context) =>
  liveALife(context, browser));
test('an account is managed on a small screen, and leaves nothing behind', (context) =>
  manageAnAccount(context, browser));
test('chat, whispers and invitations outlast a broken network', (context) =>
  chatThroughCuts(context, browser));
test('a phone plays by touch, and prediction hides a slow network', (context) =>
  playOnAPhone(context, browser));
test("a builder sees an NPC's mind, a telegraph, a map's own tiles and a marked area", (context) =>
  buildAWorld(context, browser));
test("a recording pauses, seeks and shows an NPC's mind", (context) =>
  watchARecording(context, browser));
test("every demo ability's tooltip says what a cast is measured to do", (context) =>
  checkEveryTooltip(context, browser));
test('resources, charges, outcomes, revival and lasting areas are shown', (context) =>
  playWithTactics(context, browser));
test('by touch, holding reads, aiming and targets are cancelled, and panels fit', (context) =>
  fightByTouch(context, browser));
test('by keyboard, refusals are true, windows are reachable, and orders get through', (context) =>
  fightByKeyboard(context, browser));
test('a quest, a shop, a bank, gear and a gate work by mouse and keyboard', (context) =>
  runErrands(context, browser));
test("the demo's first quest is done, two players trade, and a ring is bought", (context) =>
  playTheDemo(context, browser));
test('maps look as Tiled draws them, sprites move, and edited images are taken up', (context) =>
  showOwnArt(context, browser));
test(
  "a real game's room looks as Tiled draws it",
  { skip: !hasRealRoom && 'the public test files are absent' },
  (context) => showARealRoom(context, browser),
);

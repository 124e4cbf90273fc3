/* Lays the panels over the map. */
import type { Game } from '../game';
import { actionBar } from './action-bar';
import { castBar } from './cast-bar';
import { character } from './character';
import { death } from './death';
import { dialogue } from './dialogue';
import { element } from './dom';
import { help } from './help';
import { hints } from './hints';
import { guestWarning } from './leave';
import { log } from './log';
import { loot } from './loot';
import { menu } from './menu';
import { merchantWindow } from './merchant';
import { mind } from './mind';
import { minimap } from './minimap';
import { network } from './network';
import { announcements, notices, zoneBanner } from './notices';
import { party } from './party';
import { pets } from './pets';
import { playerFrame } from './player-frame';
import { questLog, questTracker } from './quests';
import { targetFrame } from './target-frame';
import { telegraph } from './telegraph';
import { Tooltip } from './tooltip';
import { tradeRequest, tradeWindow } from './trade';

export function createHud(game: Game, joystick: HTMLElement): HTMLElement {
  const { store } = game;
  const tooltip = new Tooltip(store);
  const chat = log(game);
  const reconnecting = element('div', 'reconnecting glass', 'Connection lost. Reconnecting…');
  const prompts = [
    announcements(game),
    notices(game),
    hints(game),
    telegraph(game),
    tradeRequest(game),
    loot(game, tooltip),
    dialogue(game),
    castBar(game),
  ];
  const hud = element(
    'main',
    'hud',
    death(store),
    zoneBanner(game),
    element(
      'div',
      'frames',
      playerFrame(store, tooltip),
      targetFrame(store, tooltip, game.actions.dealings),
      pets(game),
      party(game),
    ),
    chat,
    joystick,
    element('div', 'dock', element('div', 'prompts', ...prompts), actionBar(game, tooltip)),
    element(
      'div',
      'corner',
      minimap(store),
      menu(store, chat),
      questTracker(store),
      element('div', 'tools', network(game), mind(store)),
    ),
    character(game, tooltip),
    merchantWindow(game, tooltip, 'shop'),
    merchantWindow(game, tooltip, 'bank'),
    tradeWindow(game, tooltip),
    questLog(store),
    help(game),
    guestWarning(game),
    reconnecting,
    tooltip.element,
  );
  store.frames.listen(() => tooltip.update());
  store.stage.subscribe((stage) => {
    hud.hidden = stage !== 'playing' && stage !== 'reconnecting';
    reconnecting.hidden = stage !== 'reconnecting';
  });
  return hud;
}

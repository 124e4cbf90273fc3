/* Every control, on one sheet. */
import type { Game } from '../game';
import { credits } from './credits';
import { element, heading, panel } from './dom';
import { withKeys } from './hints';
import { leaveButtons } from './leave';

const CONTROLS: [string, string][] = [
  ['Move', '[W][A][S][D], arrows, or click the ground'],
  ['Sprint', '[Shift], or push the stick past its rim'],
  ['Attack or talk', 'Click a creature'],
  ['Choose a target', '[Tab], or right-click'],
  ['Turn on the spot', 'Right-click'],
  ['Attack the target', '[F] or [1]'],
  ['Abilities', '[1] to [0], then [V][B][G] and more; hold to charge'],
  ['Items', '[Q][Z][X][C]'],
  ['Loot, talk, or use a door', '[E]'],
  ['Trade', 'Select a player, then Trade or [E]; or /trade NAME'],
  ['Stop, or close', '[Esc]'],
  ['Rest', '[R]'],
  ['Character', '[I]'],
  ['Quests', '[L]'],
  ['Chat', '[Enter]; /help lists the commands'],
  ['Whisper', '/w NAME WORDS; /r WORDS replies'],
  ['Zoom', 'Wheel, pinch, or [-][=]'],
  ['Sound', '[M]'],
  ['Network', '[N]'],
  ["An NPC's mind", '[O], for builders'],
];

export function help(game: Game): HTMLElement {
  const { store } = game;
  const rows = CONTROLS.flatMap(([what, how]) => [
    element('dt', '', what),
    element('dd', '', ...withKeys(how)),
  ]);
  const close = () => store.openWindow.set('');
  const node = panel(
    'Controls',
    'help window glass',
    heading('Controls', close),
    element('dl', '', ...rows),
    leaveButtons(game),
    credits(),
  );
  store.openWindow.subscribe((open) => (node.hidden = open !== 'help'));
  return node;
}

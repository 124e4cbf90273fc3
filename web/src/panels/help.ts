/* Every control, on one sheet. */
import type { Game } from '../game';
import { credits } from './credits';
import { button, element, heading, panel } from './dom';
import { withKeys } from './hints';

const CONTROLS: [string, string][] = [
  ['Move', '[W][A][S][D], arrows, or click the ground'],
  ['Sprint', '[Shift], or push the stick past its rim'],
  ['Attack or talk', 'Click a creature'],
  ['Choose a target', '[Tab], or right-click'],
  ['Attack the target', '[F] or [1]'],
  ['Abilities', '[1] to [0], then [V][B][G] and more; hold to charge'],
  ['Items', '[Q][Z][X][C]'],
  ['Loot or talk', '[E]'],
  ['Stop, or close', '[Esc]'],
  ['Rest', '[R]'],
  ['Character', '[I]'],
  ['Chat', '[Enter]; /help lists the commands'],
  ['Zoom', 'Wheel, pinch, or [-][=]'],
  ['Sound', '[M]'],
  ['Network', '[N]'],
  ["An NPC's mind", '[O], for builders'],
];

export function help({ store, session }: Game): HTMLElement {
  const rows = CONTROLS.flatMap(([what, how]) => [
    element('dt', '', what),
    element('dd', '', ...withKeys(how)),
  ]);
  const close = () => store.openWindow.set('');
  const leave = () => {
    close();
    session.leave();
  };
  const node = panel(
    'Controls',
    'help window glass',
    heading('Controls', close),
    element('dl', '', ...rows),
    button('', leave, 'Leave the world'),
    credits(),
  );
  store.openWindow.subscribe((open) => (node.hidden = open !== 'help'));
  return node;
}

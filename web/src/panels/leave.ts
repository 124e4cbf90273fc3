/* The ways out of the world. A guest is warned first, since a guest is not saved. */
import type { Game } from '../game';
import { button, element, heading, panel } from './dom';

/* An account's player goes back to the character list. */
export function leave({ store, session }: Game): void {
  if (store.joined.get()?.guest) {
    store.openWindow.set('leave');
  } else {
    session.switchCharacter();
  }
}

export function leaveButtons(game: Game): HTMLElement {
  const node = element('div', 'buttons');
  game.store.joined.subscribe((joined) => {
    const first = button('', () => leave(game), joined?.guest ? 'Leave' : 'Switch character');
    const signOut = button('', () => game.session.signOut(), 'Sign out');
    node.replaceChildren(...(joined?.guest ? [first] : [first, signOut]));
  });
  return node;
}

export function guestWarning({ store, session }: Game): HTMLElement {
  const stay = () => store.openWindow.set('');
  const node = panel(
    'Leave',
    'leave window glass',
    heading('Leave the world?', stay),
    element('p', '', 'A guest is not saved. This character and all that it carries will be lost.'),
    element(
      'div',
      'buttons',
      button('primary', stay, 'Stay'),
      button('danger', () => session.signOut(), 'Leave for good'),
    ),
  );
  store.openWindow.subscribe((open) => (node.hidden = open !== 'leave'));
  return node;
}

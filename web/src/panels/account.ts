/* The lobby of a player who has signed in: their characters, and the care of their account. */
import type { Account, CharacterInfo } from '#proto/session_pb';
import { emblemOf } from '../emblems';
import type { Game } from '../game';
import { button, type Child, element, emblemElement } from './dom';
import { field, narrowForm, newPasswordFields } from './forms';
import { newCharacter } from './new-character';

/* Replaces the character list with a form. The server's answer brings a new list. */
type ShowForm = (form: HTMLElement, outcome: string) => void;

function deletionForm({ session }: Game, name: string): HTMLElement {
  const password = field('Password', 'password', 'current-password');
  const warning = `${name} and all that they carry will be lost. This cannot be undone.`;
  const submit = () => session.deleteCharacter(name, password.value);
  const form = narrowForm(`Delete ${name} for good`, submit, element('p', '', warning), password);
  form.querySelector('button')?.classList.replace('primary', 'danger');
  return form;
}

function passwordForm({ session }: Game): HTMLElement {
  const current = field('Current password', 'password', 'current-password');
  const [next, again] = newPasswordFields('New password');
  const note = element('p', '', 'Your other tabs and devices will be signed out.');
  const submit = () => session.changePassword(current.value, next.value);
  return narrowForm('Change password', submit, note, current, next, again);
}

function characterRow(game: Game, { name, classId }: CharacterInfo, show: ShowForm): HTMLElement {
  const definitions = game.store.definitions.get();
  const characterClass = 1 + definitions.catalog.classes.findIndex(({ id }) => id === classId);
  const emblem = emblemElement(emblemOf(definitions.creature({ characterClass }), 'swordman'));
  const remove = button('close', () => show(deletionForm(game, name), `${name} is deleted.`), '×');
  remove.title = `Delete ${name}`;
  remove.setAttribute('aria-label', remove.title);
  const play = button('item', () => game.session.play(name), emblem, `Play ${name}`);
  return element('div', 'choice', play, remove);
}

function overview(game: Game, account: Account, show: ShowForm): Child[] {
  const changePassword = () => show(passwordForm(game), 'Your password is changed.');
  return [
    element(
      'nav',
      'account',
      element('span', 'lore', `Signed in as ${account.name}`),
      button('', changePassword, 'Change password'),
      button('', () => game.session.signOut(), 'Sign out'),
    ),
    element('div', 'characters', ...account.characters.map((c) => characterRow(game, c, show))),
    newCharacter(game, false),
  ];
}

export function accountView(game: Game): HTMLElement {
  const { store } = game;
  const node = element('div', 'body');
  let expectedOutcome = '';
  const showList = (outcome: string) => {
    const account = store.account.get();
    const status = element('p', 'outcome', outcome);
    status.setAttribute('role', 'status');
    expectedOutcome = '';
    node.replaceChildren(...(account ? [status, ...overview(game, account, showForm)] : []));
  };
  const cancel = () => {
    store.failure.set('');
    showList('');
  };
  const showForm: ShowForm = (form, outcome) => {
    expectedOutcome = outcome;
    store.failure.set('');
    form.append(button('', cancel, 'Cancel'));
    node.replaceChildren(form);
    form.querySelector('input')?.focus();
  };
  store.account.subscribe(() => showList(expectedOutcome));
  return node;
}

/* Before the world: playing as a guest, signing in, and why either has failed. */
import type { Game } from '../game';
import { Signal, watch } from '../state/signal';
import { accountView } from './account';
import { credits } from './credits';
import { button, cachedRenderer, type Child, element, panel, setText } from './dom';
import { field, narrowForm, newPasswordFields } from './forms';
import { newCharacter } from './new-character';
import { capitalized } from './wording';

const TABS = ['Guest', 'Account', 'New account'] as const;
type Tab = (typeof TABS)[number];

function signIn({ session }: Game, isNew: boolean): HTMLElement {
  const name = field('Account name', 'text', 'username');
  const passwords = isNew
    ? newPasswordFields('Password')
    : ([field('Password', 'password', 'current-password')] as const);
  const submit = () => session.signIn(name.value.trim(), passwords[0].value, isNew);
  return narrowForm(isNew ? 'Create account' : 'Sign in', submit, name, ...passwords);
}

function signedOutView(game: Game, wanted: Signal<Tab>): Child[] {
  const { store } = game;
  const offered = TABS.filter((tab) => tab !== 'Guest' || store.welcome.get()?.guestsAllowed);
  const chosen = offered.includes(wanted.get()) ? wanted.get() : 'Account';
  const buttons = offered.map((tab) => {
    const node = element('button', 'tab', tab);
    node.addEventListener('click', () => {
      store.failure.set('');
      wanted.set(tab);
    });
    node.setAttribute('aria-pressed', String(tab === chosen));
    return node;
  });
  return [
    element('nav', '', ...buttons),
    chosen === 'Guest' ? newCharacter(game, true) : signIn(game, chosen === 'New account'),
  ];
}

export function lobby(game: Game): HTMLElement {
  const { store } = game;
  const tab = new Signal<Tab>('Guest');
  const [title, body, failure] = [element('h1'), element('div', 'body'), element('p', 'failure')];
  const node = panel('Lobby', 'lobby', element('div', 'sheet', title, failure, body, credits()));
  const render = cachedRenderer(body);
  const signedIn = accountView(game);
  failure.setAttribute('role', 'alert');
  store.failure.subscribe((text) => setText(failure, capitalized(text)));
  store.welcome.subscribe((welcome) => {
    const name = welcome?.worldName ?? '';
    document.title = name || 'Fray';
    setText(title, document.title);
  });
  watch([store.stage, store.account, store.definitions, store.joined, tab], () => {
    const stage = store.stage.get();
    const isChoosing = stage === 'lobby' && !store.joined.get();
    const isSignedIn = store.account.get() !== undefined;
    node.hidden = stage === 'playing' || stage === 'reconnecting';
    render([stage, isChoosing, isSignedIn, store.definitions.get(), tab.get()], () => {
      if (stage === 'ended') {
        return [button('primary', () => location.reload(), 'Reload')];
      }
      if (!isChoosing) {
        return [element('p', 'lore', 'Connecting…')];
      }
      return isSignedIn ? [signedIn] : signedOutView(game, tab);
    });
  });
  return node;
}

/* Before the world: signing in, choosing a character or a class, or playing as a guest. */
import type { CreatureInfo } from '#proto/catalog_pb';
import type { Account } from '#proto/session_pb';
import { abilityEmblem, emblemOf } from '../emblems';
import type { Game } from '../game';
import type { Definitions } from '../state/catalog';
import { Signal, watch } from '../state/signal';
import { credits } from './credits';
import { button, type Child, element, emblemElement, panel, cachedRenderer, setText } from './dom';
import { capitalized } from './wording';

const SHOWN_ABILITIES = 7;

function field(name: string, type: string, autocomplete: string): HTMLInputElement {
  const input = Object.assign(element('input'), {
    type,
    placeholder: name,
    autocomplete,
    spellcheck: false,
  });
  input.setAttribute('aria-label', name);
  return input;
}

function form(verb: string, submit: () => void, ...fields: Child[]): HTMLFormElement {
  const node = element('form', '', ...fields, element('button', 'primary', verb));
  node.addEventListener('submit', (event) => {
    event.preventDefault();
    submit();
  });
  return node;
}

function classCard(info: CreatureInfo, definitions: Definitions, isFirst: boolean): HTMLElement {
  const radio = Object.assign(element('input'), {
    type: 'radio',
    name: 'class',
    value: info.id,
    checked: isFirst,
  });
  const abilities = info.abilities.slice(0, SHOWN_ABILITIES).map((number) => {
    const ability = definitions.ability(number);
    return Object.assign(emblemElement(abilityEmblem(ability)), { title: ability.name });
  });
  const text = [element('h3', '', capitalized(info.name)), element('p', '', info.description)];
  const about = element('div', 'about', ...text, element('div', 'abilities', ...abilities));
  return element('label', 'class', radio, emblemElement(emblemOf(info, 'swordman')), about);
}

function newCharacter({ store, session }: Game, isGuest: boolean): HTMLElement {
  const definitions = store.definitions.get();
  const cards = definitions.catalog.classes.map((info, i) => classCard(info, definitions, i === 0));
  const classes = element('div', 'classes', ...cards);
  const name = field(isGuest ? 'Name (optional)' : 'Character name', 'text', 'off');
  const play = () =>
    session.play(
      name.value.trim(),
      classes.querySelector<HTMLInputElement>(':checked')?.value ?? '',
    );
  name.required = !isGuest;
  return form(isGuest ? 'Play as guest' : 'Create character', play, classes, name);
}

function characters({ store, session }: Game, account: Account): HTMLElement {
  const definitions = store.definitions.get();
  const choices = account.characters.map(({ name, classId }) => {
    const info = definitions.creature({
      characterClass: 1 + definitions.catalog.classes.findIndex(({ id }) => id === classId),
    });
    return button(
      'item',
      () => session.play(name, ''),
      emblemElement(emblemOf(info, 'swordman')),
      `Play ${name}`,
    );
  });
  return element('div', 'characters', ...choices);
}

function signIn({ session }: Game, isNew: boolean): HTMLElement {
  const name = field('Account name', 'text', 'username');
  const password = field('Password', 'password', isNew ? 'new-password' : 'current-password');
  const submit = () => session.signIn(name.value.trim(), password.value, isNew);
  name.required = password.required = true;
  const node = form(isNew ? 'Create account' : 'Sign in', submit, name, password);
  node.className = 'narrow';
  return node;
}

const WAYS = ['Guest', 'Account', 'New account'] as const;
type Way = (typeof WAYS)[number];

function choices(game: Game, way: Signal<Way>): Child[] {
  const account = game.store.account.get();
  if (account) {
    return [
      element('p', 'lore', `Signed in as ${account.name}`),
      characters(game, account),
      newCharacter(game, false),
    ];
  }
  const ways = WAYS.filter((each) => each !== 'Guest' || game.store.welcome.get()?.guestsAllowed);
  const chosen = ways.includes(way.get()) ? way.get() : 'Account';
  const tabs = ways.map((each) => {
    const tab = element('button', 'tab', each);
    tab.addEventListener('click', () => way.set(each));
    tab.setAttribute('aria-pressed', String(each === chosen));
    return tab;
  });
  return [
    element('nav', '', ...tabs),
    chosen === 'Guest' ? newCharacter(game, true) : signIn(game, chosen === 'New account'),
  ];
}

export function lobby(game: Game): HTMLElement {
  const { store } = game;
  const way = new Signal<Way>('Guest');
  const [title, body, failure] = [element('h1'), element('div', 'body'), element('p', 'failure')];
  const node = panel('Lobby', 'lobby', element('div', 'sheet', title, body, failure, credits()));
  const render = cachedRenderer(body);
  failure.setAttribute('role', 'alert');
  store.failure.subscribe((text) => setText(failure, capitalized(text)));
  store.welcome.subscribe((welcome) => {
    const name = welcome?.worldName ?? '';
    document.title = name || 'Fray';
    setText(title, document.title);
  });
  watch([store.stage, store.account, store.definitions, way], () => {
    const stage = store.stage.get();
    node.hidden = stage === 'playing' || stage === 'reconnecting';
    render([stage, store.account.get(), store.definitions.get(), way.get()], () => {
      if (stage === 'ended') {
        return [button('primary', () => location.reload(), 'Reload')];
      }
      return stage === 'lobby' ? choices(game, way) : [element('p', 'lore', 'Connecting…')];
    });
  });
  return node;
}

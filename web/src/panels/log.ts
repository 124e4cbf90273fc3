/* Chat and the combat log, and the line to type in. */
import { Channel, type Chat } from '#proto/session_pb';
import { type Event, EventType } from '#proto/snapshot_pb';
import type { Game } from '../game';
import { type EntityId, NOBODY } from '../state/creatures';
import { Signal } from '../state/signal';
import type { Store } from '../state/store';
import { button, element, panel } from './dom';
import { capitalized, eventText } from './wording';

const MAX_LINES = 120; /* of each kind, so that a fight does not push out what was said */
const MAX_MESSAGE = 240;
const TABS = ['All', 'Chat', 'Combat'] as const;

const PREFIXES: Partial<Record<Channel, string>> = {
  [Channel.PARTY]: '[Party] ',
  [Channel.WORLD]: '[World] ',
};

function chatLine({ channel, from, to, text }: Chat): HTMLElement {
  const speaker = channel === Channel.TELL ? `${from} to ${to}` : from;
  /* The server pads its tables for a terminal's even letters. */
  const words = channel === Channel.SYSTEM ? text.replace(/(\S) {2,}/g, '$1: ') : text;
  const lead = from ? [element('b', '', `${PREFIXES[channel] ?? ''}${speaker}: `)] : [];
  return element(
    'p',
    `chat ${(Channel[channel] as string | undefined)?.toLowerCase() ?? ''}`,
    ...lead,
    words,
  );
}

function npcLine(name: string, text: string): HTMLElement {
  return element('p', 'chat npc', element('b', '', `${capitalized(name)}: `), text);
}

/* Only what concerns the player, its pets or its party. */
function eventLine(event: Event, store: Store): HTMLElement | undefined {
  const { creatures, ownId } = store;
  const nameOf = (id: EntityId) => (id === ownId ? 'you' : (creatures.get(id)?.name ?? 'someone'));
  const isOurs = (id: EntityId) =>
    id === ownId ||
    creatures.get(id)?.owner === ownId ||
    store.party.get().members.some(({ entity }) => id > 0n && entity === id);
  if (event.type === EventType.SAY) {
    return npcLine(nameOf(event.source), event.text);
  }
  const text =
    isOurs(event.source) || isOurs(event.target)
      ? eventText(event, store.definitions.get(), nameOf)
      : undefined;
  const isHurt = event.type === EventType.DAMAGE && event.target === ownId;
  const isGain = [EventType.ITEM, EventType.LEARN, EventType.STAT].includes(event.type);
  return text
    ? element('p', `combat ${isHurt ? 'hurt' : isGain ? 'gained' : ''}`, text)
    : undefined;
}

function chatInput({ session, store }: Game): HTMLElement {
  const input = element('input');
  input.type = 'text';
  input.placeholder = 'Enter to chat, /help for commands';
  input.maxLength = MAX_MESSAGE;
  input.enterKeyHint = 'send';
  input.setAttribute('aria-label', 'Chat');
  input.addEventListener('keydown', (event) => {
    const text = input.value.trim();
    event.stopPropagation();
    if (event.key === 'Enter' && text.startsWith('/')) {
      session.send({ case: 'command', value: { line: text.slice(1) } });
    } else if (event.key === 'Enter' && text && !event.isComposing) {
      session.send({ case: 'chat', value: { channel: Channel.SAY, text } });
    }
    if (['Enter', 'Escape'].includes(event.key) && !event.isComposing) {
      input.value = '';
      input.blur();
    }
  });
  addEventListener('keydown', (event) => {
    if (['Enter', '/'].includes(event.key) && store.stage.get() === 'playing') {
      input.focus();
    }
  });
  return input;
}

export function log(game: Game): HTMLElement {
  const { store } = game;
  const lines = element('div', 'lines');
  const tab = new Signal<(typeof TABS)[number]>('All');
  const tabs = TABS.map((name) => button('tab', () => tab.set(name), name));
  const add = (line: HTMLElement | undefined) => {
    const isEcho = line?.matches('.npc') && line.isEqualNode(lines.querySelector('.chat'));
    if (line && !isEcho) {
      /* The newest is first, and shown lowest: a list that is scrolled to its end then stays so. */
      lines.prepend(line);
      lines.getElementsByClassName(line.classList[0] ?? '')[MAX_LINES]?.remove();
    }
  };
  lines.setAttribute('role', 'log');
  tab.subscribe((chosen) => {
    lines.dataset.tab = chosen;
    tabs.forEach((each, i) => each.setAttribute('aria-pressed', String(TABS[i] === chosen)));
  });
  store.chat.listen((chat) => add(chatLine(chat)));
  store.events.listen((event) => add(eventLine(event, store)));
  /* Kept, since it may hold directions. */
  store.dialogue.subscribe(({ npc, text }) => {
    add(npc === NOBODY ? undefined : npcLine(store.creatures.get(npc)?.name ?? 'someone', text));
  });
  return panel('Log', 'log', element('nav', '', ...tabs), lines, chatInput(game));
}

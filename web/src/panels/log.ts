/* Chat and the combat log. */
import { Channel, type Chat } from '#proto/session_pb';
import { type Event, EventType } from '#proto/snapshot_pb';
import type { Game } from '../game';
import { type EntityId, NOBODY } from '../state/creatures';
import { Signal } from '../state/signal';
import { chatInput } from './chat-input';
import { button, type Child, element, panel } from './dom';
import { capitalized } from './wording';

const MAX_LINES = 120; /* of each kind, so that a fight does not push out what was said */
const TABS = ['All', 'Chat', 'Combat'] as const;

const GAINS = [
  ...[EventType.ITEM, EventType.LEARN, EventType.STAT],
  ...[EventType.LEVEL, EventType.QUEST, EventType.OBJECTIVE],
];

const PREFIXES: Partial<Record<Channel, string>> = {
  [Channel.PARTY]: '[Party] ',
  [Channel.WORLD]: '[World] ',
};

/* A diagnostic quotes a line of source, "   12 | hp = 0", and puts a caret under the fault. */
const SOURCE_EXCERPT = /^( *\d+ \|.*\n +\| *\^.*)\n?/m;
/* A row of a table is indented, and padded for a terminal's fixed-width letters. */
const TABLE_ROW = /^( {2}\S.*?) {2,}/gm;

function systemText(text: string): Child[] {
  return text
    .split(SOURCE_EXCERPT)
    .map((part, i) => (i % 2 === 1 ? element('code', '', part) : part.replace(TABLE_ROW, '$1: ')));
}

/* Keeps a right-to-left name or message from reordering what stands beside it. */
function isolated(text: string): HTMLElement {
  return element('bdi', '', text);
}

function chatLine({ channel, from, to, text }: Chat): HTMLElement {
  const speaker =
    channel === Channel.TELL ? [isolated(from), ' to ', isolated(to)] : [isolated(from)];
  const words = channel === Channel.SYSTEM ? systemText(text) : [isolated(text)];
  const lead = from ? [element('b', '', PREFIXES[channel] ?? '', ...speaker, ': ')] : [];
  return element(
    'p',
    `chat ${(Channel[channel] as string | undefined)?.toLowerCase() ?? ''}`,
    ...lead,
    ...words,
  );
}

function npcLine(name: string, text: string): HTMLElement {
  return element('p', 'chat npc', element('b', '', `${capitalized(name)}: `), text);
}

/* Only what concerns the player, its pets or its party. */
function eventLine(event: Event, { store, narrator }: Game): HTMLElement | undefined {
  const { creatures, ownId } = store;
  const isOurs = (id: EntityId) =>
    id === ownId ||
    creatures.get(id)?.owner === ownId ||
    store.party.get().members.some(({ entity }) => id > 0n && entity === id);
  if (event.type === EventType.SAY) {
    return npcLine(creatures.get(event.source)?.name ?? 'someone', event.text);
  }
  if (event.type === EventType.TELL) {
    return element('p', 'chat system', event.text);
  }
  /* A refusal is shown as a notice instead. */
  const isLogged = event.type !== EventType.REFUSED && [event.source, event.target].some(isOurs);
  const text = isLogged ? narrator.tell(event) : undefined;
  const isHurt = event.type === EventType.DAMAGE && event.target === ownId;
  const isGain = GAINS.includes(event.type);
  return text
    ? element('p', `combat ${isHurt ? 'hurt' : isGain ? 'gained' : ''}`, text)
    : undefined;
}

/* Lines that the player has typed, and the server has not yet got. */
function unsentLines({ session }: Game): HTMLElement {
  const node = element('div', 'unsent');
  session.outbox.overdue.subscribe((lines) => {
    node.replaceChildren(...lines.map((line) => element('p', '', `Waiting to send: ${line}`)));
  });
  return node;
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
  /* Whoever uses this tab next, or comes back to it through the history, must not read it. */
  addEventListener('pagehide', () => lines.replaceChildren());
  store.joined.subscribe((joined) => {
    if (!joined) {
      lines.replaceChildren();
    }
  });
  store.chat.listen((chat) => add(chatLine(chat)));
  store.events.listen((event) => add(eventLine(event, game)));
  /* Kept, since it may hold directions. */
  store.dialogue.subscribe(({ npc, text }) => {
    add(npc === NOBODY ? undefined : npcLine(store.creatures.get(npc)?.name ?? 'someone', text));
  });
  return panel(
    'Log',
    'log',
    element('nav', '', ...tabs),
    lines,
    unsentLines(game),
    chatInput(game),
  );
}

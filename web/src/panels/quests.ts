/* The quest log, and the tracker that keeps the open quests on the screen. */
import { type QuestState, QuestStatus } from '#proto/snapshot_pb';
import { toggleTo, watch } from '../state/signal';
import type { Store } from '../state/store';
import { button, element, heading, panel } from './dom';
import { capitalized } from './wording';

const MAX_TRACKED = 4;

function objectiveRows({ quest, status, progress }: QuestState, store: Store): HTMLElement[] {
  const { objectives } = store.definitions.get().quest(quest);
  const rows = objectives.map(({ text, count, kill, item }, i) => {
    const done = progress[i] ?? 0;
    const tally = kill || item ? `${done}/${count}` : done >= count ? '✓' : '';
    return element(
      'span',
      done >= count ? 'objective met' : 'objective',
      element('span', '', capitalized(store.filled(text))),
      element('b', '', tally),
    );
  });
  const ready = element('span', 'objective ready', 'Ready to hand in');
  return status === QuestStatus.READY ? [...rows, ready] : rows;
}

/* The newest first. */
function questsThat(store: Store, isDone: boolean): QuestState[] {
  const { quests } = store.quests.get();
  return quests.filter(({ status }) => (status === QuestStatus.DONE) === isDone).reverse();
}

function nameOf({ quest }: QuestState, store: Store): string {
  return capitalized(store.definitions.get().quest(quest).name);
}

export function questTracker(store: Store): HTMLElement {
  const list = button('glass', () => toggleTo(store.openWindow, 'quests', ''));
  const node = panel('Quest tracker', 'tracker', list);
  watch([store.quests, store.texts, store.definitions], () => {
    const open = questsThat(store, false);
    const entries = open
      .slice(0, MAX_TRACKED)
      .map((state) =>
        element(
          'span',
          'quest',
          element('strong', '', nameOf(state, store)),
          ...objectiveRows(state, store),
        ),
      );
    const untracked = open.length - entries.length;
    node.hidden = open.length === 0;
    list.replaceChildren(
      ...entries,
      ...(untracked > 0 ? [element('small', '', `and ${untracked} more`)] : []),
    );
  });
  return node;
}

function logEntry(state: QuestState, store: Store): HTMLElement {
  const { description } = store.definitions.get().quest(state.quest);
  return element(
    'article',
    'quest',
    element('strong', '', nameOf(state, store)),
    element('p', 'lore', store.filled(description)),
    ...(state.status === QuestStatus.DONE ? [] : objectiveRows(state, store)),
  );
}

export function questLog(store: Store): HTMLElement {
  const body = element('div');
  const title = heading('Quests', () => store.openWindow.set(''));
  const node = panel('Quests', 'quests window glass', title, body);
  const part = (name: string, isDone: boolean) => {
    const entries = questsThat(store, isDone).map((state) => logEntry(state, store));
    return entries.length > 0 ? [panel(name, '', element('h3', '', name), ...entries)] : [];
  };
  watch([store.openWindow, store.quests, store.texts, store.definitions], () => {
    node.hidden = store.openWindow.get() !== 'quests';
    const parts = node.hidden ? [] : [...part('Under way', false), ...part('Finished', true)];
    const advice = element('p', 'lore', 'You have no quests. Talk to someone with a gold mark.');
    body.replaceChildren(...(parts.length > 0 ? parts : [advice]));
  });
  return node;
}

/* The other members of the party, and an invitation to join one. */
import type { PartyMember } from '#proto/session_pb';
import { emblemOf } from '../emblems';
import type { Game } from '../game';
import type { Store } from '../state/store';
import { Bar } from './bar';
import { button, element, emblemElement, panel, cachedRenderer, setText } from './dom';

function memberFrame(store: Store, { name, classId }: PartyMember, index: number) {
  const definitions = store.definitions.get();
  const characterClass = 1 + definitions.catalog.classes.findIndex(({ id }) => id === classId);
  const [health, mana, place] = [new Bar('hp'), new Bar('mp thin'), element('span', 'mood')];
  const body = element(
    'div',
    'body',
    element('div', 'title', element('span', 'name', name), place),
    health.element,
    mana.element,
  );
  const choose = () =>
    store.target.set(store.creatures.get(store.party.get().members[index]?.entity ?? 0n));
  const emblem = emblemElement(emblemOf(definitions.creature({ characterClass }), 'swordman'));
  return {
    element: button('companion glass', choose, emblem, body),
    update(member: PartyMember) {
      health.showPool('HP', { current: member.hpCurrent, max: member.hpMax });
      mana.show(member.mpCurrent / member.mpMax);
      setText(place, !member.connected ? 'offline' : member.entity ? '' : member.zoneName);
    },
  };
}

function invitation({ session }: Game, from: string): HTMLElement {
  const answer = (line: string) => () => session.outbox.command(line);
  const buttons = [
    button('primary', answer('accept'), 'Accept'),
    button('', answer('decline'), 'Decline'),
  ];
  return element(
    'div',
    'invitation glass',
    `${from} invites you to a party.`,
    element('div', 'buttons', ...buttons),
  );
}

export function party(game: Game): HTMLElement {
  const { store } = game;
  const node = panel('Party', 'companions');
  const render = cachedRenderer(node);
  let frames: ReturnType<typeof memberFrame>[] = [];
  store.party.subscribe(({ members, invitedBy }) => {
    render([invitedBy, ...members.map(({ name }) => name)], () => {
      frames = members.map((member, index) => memberFrame(store, member, index));
      const others = frames.filter((_, index) => members[index]?.name !== store.joined.get()?.name);
      return [
        ...others.map((frame) => frame.element),
        ...(invitedBy ? [invitation(game, invitedBy)] : []),
      ];
    });
    members.forEach((member, index) => frames[index]?.update(member));
  });
  return node;
}

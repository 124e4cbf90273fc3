/* Covers the map while the player is dead or unconscious, and counts down to the respawn. */
import { Posture } from '#proto/snapshot_pb';
import { iconElement } from '../icons';
import { isDead } from '../state/creatures';
import type { Store } from '../state/store';
import { element, panel, setText } from './dom';

export function death(store: Store): HTMLElement {
  const [title, prompt] = [element('h1'), element('p')];
  const node = panel('Defeat', 'death', iconElement('tombstone'), title, prompt);
  store.self.subscribe((self) => {
    node.hidden = !self || !(isDead(self) || self.posture === Posture.UNCONSCIOUS);
    setText(title, self && isDead(self) ? 'You have died' : 'You are unconscious');
  });
  store.frames.listen(() => {
    const { respawnTick } = store.own.get();
    const seconds = Math.ceil(store.secondsUntil(respawnTick));
    setText(
      prompt,
      respawnTick ? `Respawning in ${seconds}s` : 'You will come round as your health returns.',
    );
  });
  return node;
}

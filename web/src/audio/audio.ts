/* What the player hears: music in combat, footsteps, and a sound for some events. */
import { type Event, EventType } from '#proto/snapshot_pb';
import type { Game } from '../game';
import { distance, type Point } from '../geometry';
import type { Footstep } from '../scene/creature-layer';
import { COMBAT_STATES } from '../scene/appearance';
import { StoredValue } from '../state/preferences';
import { Signal, type Stream } from '../state/signal';
import { Music } from './music';
import { Synth, type Voice } from './synth';

const HEARING_RANGE = 14; /* tiles */
const MIN_GAP = 0.06; /* seconds between repeats of a sound, to limit noise in crowds */

const FOOTSTEP: Voice[] = [{ band: 420, length: 0.08, volume: 0.16 }];

const SOUNDS: Partial<Record<EventType, Voice[]>> = {
  [EventType.DAMAGE]: [
    { band: 900, length: 0.13, volume: 0.35 },
    { wave: 'sine', pitch: 170, glideTo: 60, length: 0.14, volume: 0.3 },
  ],
  [EventType.HEAL]: [{ wave: 'sine', pitch: 520, glideTo: 880, length: 0.35, volume: 0.1 }],
  [EventType.MISS]: [{ band: 2600, length: 0.15, volume: 0.14 }],
  [EventType.PROJECTILE]: [
    { wave: 'triangle', pitch: 700, glideTo: 220, length: 0.25, volume: 0.12 },
  ],
  [EventType.AREA]: [{ band: 180, length: 0.6, volume: 0.8 }],
  [EventType.COUNTER]: [{ wave: 'square', pitch: 1240, length: 0.25, volume: 0.08 }],
  [EventType.DEATH]: [{ wave: 'sawtooth', pitch: 200, glideTo: 45, length: 0.6, volume: 0.16 }],
  [EventType.LEVEL]: [{ wave: 'triangle', pitch: 440, glideTo: 1320, length: 0.7, volume: 0.14 }],
  [EventType.DOOR]: [{ band: 240, length: 0.3, volume: 0.4 }],
  [EventType.ITEM]: [{ wave: 'triangle', pitch: 990, glideTo: 1480, length: 0.2, volume: 0.12 }],
};

class SoundPlayer {
  private readonly synth = new Synth();
  private readonly music = new Music(this.synth);
  private readonly playedAt = new Map<Voice[], number>();

  constructor(
    private readonly game: Game,
    footsteps: Stream<Footstep>,
  ) {
    const { store } = game;
    const wantsMusic = new Signal(false);
    store.isMuted.subscribe(() => this.applyMute());
    wantsMusic.subscribe((isWanted) => this.music.setPlaying(isWanted));
    store.snapshots.listen(() => {
      const self = store.self.get();
      wantsMusic.set(self !== undefined && COMBAT_STATES[self.combat].music);
      this.music.update();
    });
    store.events.listen((event) => this.hear(event));
    footsteps.listen(({ at, isSprinting }) => this.play(FOOTSTEP, at, isSprinting ? 1.5 : 1));
  }

  applyMute(): void {
    const { context } = this.synth;
    void (this.game.store.isMuted.get() ? context.suspend() : context.resume());
  }

  private hear(event: Event): void {
    const sound = SOUNDS[event.type];
    if (sound) {
      this.play(sound, this.game.store.creatures.get(event.target) ?? event, 1);
    }
  }

  private play(sound: Voice[], at: Point, loudness: number): void {
    const { store, camera } = this.game;
    const { currentTime, destination, state } = this.synth.context;
    const nearness = 1 - distance(store.zone, camera.center, at) / HEARING_RANGE;
    const isDue = currentTime - (this.playedAt.get(sound) ?? -Infinity) >= MIN_GAP;
    if (state === 'running' && nearness > 0 && isDue) {
      this.playedAt.set(sound, currentTime);
      sound.forEach((voice) =>
        this.synth.play(voice, currentTime, destination, loudness * nearness ** 2),
      );
    }
  }
}

export function startAudio(game: Game, footsteps: Stream<Footstep>): void {
  const stored = new StoredValue('muted');
  game.store.isMuted.set(stored.get() === 'true');
  game.store.isMuted.subscribe((isMuted) => stored.set(String(isMuted)));
  /*
   * A browser allows sound only after a user gesture, and some keys, such as Shift and Escape, do
   * not count as one. A phone also suspends sound during a call. So every gesture tries again.
   */
  let player: SoundPlayer | undefined;
  for (const gesture of ['pointerup', 'keydown']) {
    addEventListener(gesture, () => (player ??= new SoundPlayer(game, footsteps)).applyMute(), {
      capture: true,
    });
  }
}

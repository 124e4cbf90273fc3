/* Which tick is shown: playing, pausing, seeking and the speed. */
import { clamp } from '../geometry';
import { Signal, Stream } from '../state/signal';
import { type ReplayStore, unpackZoneData } from './replay-store';
import type { Frame, RecordingLoader, ChapterRange } from './recording-loader';

const MAX_FRAME = 0.5; /* seconds, so that a tab that was hidden does not leap ahead */

export class Playback {
  readonly isPlaying = new Signal(true);
  readonly speed = new Signal(1);
  readonly seeks = new Stream<number>();
  private range: ChapterRange | undefined;
  private frames: Frame[] = [];
  /* The seek whose chapter is being fetched. Playback waits for it; a newer seek replaces it. */
  private pendingSeek: { tick: number } | undefined;

  constructor(
    readonly recording: RecordingLoader,
    private readonly store: ReplayStore,
  ) {}

  toggle(): void {
    if (this.isPlaying.get()) {
      this.pause();
      return;
    }
    if (this.tick >= this.recording.last) {
      this.seek(this.recording.first);
    }
    this.isPlaying.set(true);
  }

  seek(tick: number): void {
    this.store.lag = 0;
    this.seeks.emit(tick);
    this.goTo(clamp(Math.round(tick), this.recording.first, this.recording.last));
  }

  skip(seconds: number): void {
    this.seek(this.tick + seconds * this.recording.outline.tickRate);
  }

  stepBack(): void {
    this.pause();
    this.seek(this.recording.tickBefore(this.tick));
  }

  stepForward(): void {
    this.pause();
    this.showNext();
  }

  advance(seconds: number): void {
    if (!this.isPlaying.get() || this.pendingSeek) {
      return;
    }
    const ticks = Math.min(seconds, MAX_FRAME) * this.speed.get() * this.recording.outline.tickRate;
    let lag = this.store.lag - ticks;
    while (lag < 0 && this.showNext()) {
      lag++;
    }
    this.store.lag = Math.max(0, lag);
    if (lag <= 0 && this.store.shownTick.get() >= this.recording.last) {
      this.pause();
    }
  }

  private get tick(): number {
    return this.pendingSeek?.tick ?? this.store.shownTick.get();
  }

  private pause(): void {
    this.isPlaying.set(false);
    this.store.lag = 0;
  }

  /* Returns false if the next tick is not loaded yet, or there is none. */
  private showNext(): boolean {
    const next = this.tick + 1;
    const isLoaded = this.range && !this.pendingSeek && next <= this.range.last;
    const frame = isLoaded ? this.frames[next - (this.range?.first ?? 0)] : undefined;
    if (frame) {
      this.store.showNext(frame);
    } else if (next <= this.recording.last) {
      this.goTo(next);
    }
    return frame !== undefined;
  }

  private goTo(tick: number): void {
    const pendingSeek = { tick };
    this.pendingSeek = pendingSeek;
    this.fetchAndShow(pendingSeek).catch((error: unknown) => {
      this.pendingSeek = undefined;
      this.pause();
      this.store.failure.set(`Is fray replay still running? ${String(error)}`);
    });
  }

  private async fetchAndShow(pendingSeek: { tick: number }): Promise<void> {
    const range = this.recording.rangeFrom(pendingSeek.tick);
    if (!range) {
      throw new Error('the recording holds no tick');
    }
    const { frames } = await this.recording.chapter(range.chapter);
    const zoneData =
      range.scenery === this.range?.scenery
        ? undefined
        : await unpackZoneData((await this.recording.chapter(range.scenery)).scenery);
    if (this.pendingSeek !== pendingSeek) {
      return;
    }
    if (zoneData) {
      this.store.loadZone(zoneData);
    }
    [this.range, this.frames, this.pendingSeek] = [range, frames, undefined];
    this.store.failure.set('');
    this.store.jumpTo(frames.slice(0, Math.max(pendingSeek.tick - range.first, 0) + 1));
    void this.recording.chapter((this.recording.rangeFrom(range.last + 1) ?? range).chapter);
  }
}

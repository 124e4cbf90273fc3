/* Which tick is shown: playing, pausing, seeking and the speed. */
import { clamp } from '../geometry';
import { Signal, Stream } from '../state/signal';
import { type Projector, unpackScenery } from './projector';
import type { Frame, Reel, Span } from './reel';

const LONGEST_FRAME = 0.5; /* seconds, so that a tab that was hidden does not leap ahead */

export class Playback {
  readonly isPlaying = new Signal(true);
  readonly speed = new Signal(1);
  readonly seeks = new Stream<number>();
  private span: Span | undefined;
  private frames: Frame[] = [];
  /* The tick being fetched. Nothing plays meanwhile, and a later wish replaces it. */
  private wish: { tick: number } | undefined;

  constructor(
    readonly reel: Reel,
    private readonly projector: Projector,
  ) {}

  toggle(): void {
    if (this.isPlaying.get()) {
      this.pause();
      return;
    }
    if (this.tick >= this.reel.last) {
      this.seek(this.reel.first);
    }
    this.isPlaying.set(true);
  }

  seek(tick: number): void {
    this.projector.lag = 0;
    this.seeks.emit(tick);
    this.goTo(clamp(Math.round(tick), this.reel.first, this.reel.last));
  }

  skip(seconds: number): void {
    this.seek(this.tick + seconds * this.reel.outline.tickRate);
  }

  stepBack(): void {
    this.pause();
    this.seek(this.reel.tickBefore(this.tick));
  }

  stepForward(): void {
    this.pause();
    this.showNext();
  }

  advance(seconds: number): void {
    if (!this.isPlaying.get() || this.wish) {
      return;
    }
    const ticks = Math.min(seconds, LONGEST_FRAME) * this.speed.get() * this.reel.outline.tickRate;
    let lag = this.projector.lag - ticks;
    while (lag < 0 && this.showNext()) {
      lag++;
    }
    this.projector.lag = Math.max(0, lag);
    if (lag <= 0 && this.projector.shownTick.get() >= this.reel.last) {
      this.pause();
    }
  }

  private get tick(): number {
    return this.wish?.tick ?? this.projector.shownTick.get();
  }

  private pause(): void {
    this.isPlaying.set(false);
    this.projector.lag = 0;
  }

  /* False unless the next tick is there at once. */
  private showNext(): boolean {
    const next = this.tick + 1;
    const isAtHand = this.span && !this.wish && next <= this.span.last;
    const frame = isAtHand ? this.frames[next - (this.span?.first ?? 0)] : undefined;
    if (frame) {
      this.projector.showNext(frame);
    } else if (next <= this.reel.last) {
      this.goTo(next);
    }
    return frame !== undefined;
  }

  private goTo(tick: number): void {
    const wish = { tick };
    this.wish = wish;
    this.fetchAndShow(wish).catch((error: unknown) => {
      this.wish = undefined;
      this.pause();
      this.projector.failure.set(`Is fray replay still running? ${String(error)}`);
    });
  }

  private async fetchAndShow(wish: { tick: number }): Promise<void> {
    const span = this.reel.spanFrom(wish.tick);
    if (!span) {
      throw new Error('the recording holds no tick');
    }
    const { frames } = await this.reel.chapter(span.chapter);
    const setting =
      span.scenery === this.span?.scenery
        ? undefined
        : await unpackScenery((await this.reel.chapter(span.scenery)).scenery);
    if (this.wish !== wish) {
      return;
    }
    if (setting) {
      this.projector.enterSetting(setting);
    }
    [this.span, this.frames, this.wish] = [span, frames, undefined];
    this.projector.failure.set('');
    this.projector.jumpTo(frames.slice(0, Math.max(wish.tick - span.first, 0) + 1));
    void this.reel.chapter((this.reel.spanFrom(span.last + 1) ?? span).chapter);
  }
}

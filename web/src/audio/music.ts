/* Combat music: eight bars in D minor, played for as long as they are wanted and then faded. */
import type { Synth, Voice } from './synth';

const STEP = 60 / 132 / 4; /* a sixteenth note, in seconds */
const LOOK_AHEAD = 0.4;
const FADE = 0.6;
const VOLUME = 0.5;

/* Each bar's root in semitones from D, and its third. */
const BARS = [
  [0, 3],
  [0, 3],
  [-4, 4],
  [-2, 4],
  [0, 3],
  [3, 4],
  [-4, 4],
  [-5, 4],
] as const;

/* One character for each step of a bar. Digits are notes of the chord, counted upwards. */
const KICK = 'x..x..x.x..x..x.';
const SNARE = '....x.......x..x';
const BASS = '0.00.0.00.00.0.2';
const LEAD = ['3..2..1.2...0.1.', '2..3..4.3...2.1.'] as const;

function voicesAt(step: number): Voice[] {
  const bar = Math.floor(step / 16);
  const [root, third] = BARS[bar % BARS.length] ?? BARS[0];
  const at = (part: string) => part.charAt(step % 16);
  const pitch = (part: string, octaveD: number) =>
    octaveD * 2 ** ((root + ([0, third, 7, 12, 12 + third][Number(at(part))] ?? 0)) / 12);
  const lead = LEAD[bar % 2 === 0 ? 0 : 1];
  const parts: [boolean, Voice][] = [
    [at(KICK) !== '.', { wave: 'sine', pitch: 130, glideTo: 42, length: 0.25, volume: 0.6 }],
    [at(SNARE) !== '.', { band: 1700, length: 0.16, volume: 0.3 }],
    [step % 2 === 0, { band: 8000, length: 0.05, volume: 0.07 }],
    [at(BASS) !== '.', { wave: 'sawtooth', pitch: pitch(BASS, 73.42), length: 0.3, volume: 0.2 }],
    [at(lead) !== '.', { wave: 'triangle', pitch: pitch(lead, 293.66), length: 0.7, volume: 0.2 }],
  ];
  return parts.filter(([sounds]) => sounds).map(([, voice]) => voice);
}

export class Music {
  private readonly output: GainNode;
  private step = 0;
  private nextAt = 0;
  private endsAt = 0;

  constructor(private readonly synth: Synth) {
    this.output = new GainNode(synth.context, { gain: 0 });
    this.output.connect(synth.context.destination);
  }

  setPlaying(isPlaying: boolean): void {
    const now = this.synth.context.currentTime;
    if (isPlaying && now >= this.endsAt) {
      this.step = 0;
    }
    this.endsAt = isPlaying ? Infinity : Math.min(this.endsAt, now + 5 * FADE);
    this.output.gain.setTargetAtTime(isPlaying ? VOLUME : 0, now, FADE);
  }

  /* Schedules the notes that are nearly due. Call it several times a second. */
  update(): void {
    const now = this.synth.context.currentTime;
    this.nextAt = Math.max(this.nextAt, now);
    for (; this.nextAt < Math.min(now + LOOK_AHEAD, this.endsAt); this.nextAt += STEP) {
      for (const voice of voicesAt(this.step++)) {
        this.synth.play(voice, this.nextAt, this.output);
      }
    }
  }
}

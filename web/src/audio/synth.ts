/* The instruments: plain tones and bursts of noise. No sound is downloaded. */

export interface Tone {
  wave: OscillatorType;
  pitch: number /* hertz */;
  glideTo?: number;
  length: number /* seconds */;
  volume: number;
}

export interface Burst {
  band: number /* the band-pass filter's centre, in hertz */;
  length: number;
  volume: number;
}

export type Voice = Tone | Burst;

export class Synth {
  readonly context = new AudioContext();
  private readonly noise = this.context.createBuffer(1, 22050, 44100);

  constructor() {
    const samples = this.noise.getChannelData(0);
    samples.forEach((_, index) => (samples[index] = 2 * Math.random() - 1));
  }

  /* `at` is a time on the context's clock. */
  play(voice: Voice, at: number, output: AudioNode, loudness = 1): void {
    const envelope = new GainNode(this.context, { gain: 0 });
    envelope.gain.setValueAtTime(0, at);
    envelope.gain.linearRampToValueAtTime(voice.volume * loudness, at + 0.008);
    envelope.gain.exponentialRampToValueAtTime(0.0001, at + voice.length);
    envelope.connect(output);
    const source = 'wave' in voice ? this.tone(voice, at, envelope) : this.burst(voice, envelope);
    source.start(at);
    source.stop(at + voice.length);
  }

  private tone(tone: Tone, at: number, output: AudioNode): AudioScheduledSourceNode {
    const source = new OscillatorNode(this.context, { type: tone.wave });
    source.frequency.setValueAtTime(tone.pitch, at);
    source.frequency.exponentialRampToValueAtTime(tone.glideTo ?? tone.pitch, at + tone.length);
    source.connect(new BiquadFilterNode(this.context, { frequency: 1800 })).connect(output);
    return source;
  }

  private burst(burst: Burst, output: AudioNode): AudioScheduledSourceNode {
    const source = new AudioBufferSourceNode(this.context, { buffer: this.noise, loop: true });
    const filter = new BiquadFilterNode(this.context, { type: 'bandpass', frequency: burst.band });
    source.connect(filter).connect(output);
    return source;
  }
}

/* Simulated latency for one direction of the connection. Like TCP, it preserves order. */

export class DelayLine {
  /* In milliseconds. Each delivery takes the latency, give or take up to half of the jitter. */
  latency = 0;
  jitter = 0;
  private readonly waiting: { due: number; deliver: () => void }[] = [];

  pass(deliver: () => void): void {
    const delay = this.latency + (Math.random() - 0.5) * this.jitter;
    if (delay <= 0 && this.waiting.length === 0) {
      deliver();
    } else if (this.waiting.push({ due: performance.now() + delay, deliver }) === 1) {
      setTimeout(() => this.deliverDue(), delay);
    }
  }

  private deliverDue(): void {
    for (let next = this.waiting[0]; next; next = this.waiting[0]) {
      if (next.due > performance.now()) {
        setTimeout(() => this.deliverDue(), next.due - performance.now());
        return;
      }
      next.deliver();
      this.waiting.shift();
    }
  }
}

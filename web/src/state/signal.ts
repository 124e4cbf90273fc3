/* Observer primitives: Signal is a value to watch, and Stream is a source of events. */

type Listener<T> = (value: T) => void;

/* An event emitter, for hits, chat lines and the like. Past events are not replayed. */
export class Stream<T> {
  private readonly listeners: Listener<T>[] = [];

  listen(listener: Listener<T>): void {
    this.listeners.push(listener);
  }

  emit(value: T): void {
    for (const listener of this.listeners) {
      listener(value);
    }
  }
}

/* A value that tells its subscribers when it changes. */
export class Signal<T> {
  private readonly changes = new Stream<T>();

  constructor(
    private current: T,
    private readonly isSame: (a: T, b: T) => boolean = Object.is,
  ) {}

  get(): T {
    return this.current;
  }

  set(value: T): void {
    if (!this.isSame(this.current, value)) {
      this.current = value;
      this.changes.emit(value);
    }
  }

  /* Calls the listener now, and after every change. */
  subscribe(listener: Listener<T>): void {
    this.changes.listen(listener);
    listener(this.current);
  }
}

/* For a signal of a flat record that is rebuilt more often than it changes. */
export function sameFields<T extends object>(a: T, b: T): boolean {
  return (Object.keys(a) as (keyof T)[]).every((key) => a[key] === b[key]);
}

/* Calls the listener now, and whenever any of the signals changes. */
export function watch(
  signals: { subscribe(listener: () => void): void }[],
  listener: () => void,
): void {
  let isReady = false;
  for (const signal of signals) {
    signal.subscribe(() => {
      if (isReady) {
        listener();
      }
    });
  }
  isReady = true;
  listener();
}

export function toggle(signal: Signal<boolean>): void {
  signal.set(!signal.get());
}

/* Sets it to `on`, or to `off` if it is that already. */
export function toggleTo<T>(signal: Signal<T>, on: T, off: T): void {
  signal.set(signal.get() === on ? off : on);
}

/* What the browser remembers between visits. A browser may refuse storage, and the page plays on. */

export class StoredValue {
  /* sessionStorage is per tab and survives a reload; localStorage is shared and permanent. */
  constructor(
    private readonly key: string,
    private readonly scope: 'sessionStorage' | 'localStorage' = 'localStorage',
  ) {}

  get(): string {
    try {
      return window[this.scope].getItem(`fray.${this.key}`) ?? '';
    } catch {
      return '';
    }
  }

  set(value: string): void {
    try {
      window[this.scope].setItem(`fray.${this.key}`, value);
    } catch {
      /* Storage is blocked or full; the value is simply not kept. */
    }
  }
}

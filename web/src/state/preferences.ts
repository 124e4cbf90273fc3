/* What the browser remembers between visits. A browser may refuse storage, and the page plays on. */

export class StoredValue {
  /* A tab's own value lasts through a reload; otherwise all tabs share it, for good. */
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
      /* It is only forgotten. */
    }
  }
}

/* Numbers and names in English. */

export function numberText(value: number): string {
  return String(Math.round(value * 100) / 100);
}

/* Whole points, but for less than one. */
export function amountText(amount: number): string {
  return numberText(Math.abs(amount) >= 1 ? Math.round(amount) : amount);
}

export function timeText(seconds: number): string {
  if (seconds >= 100) {
    return `${Math.ceil(seconds / 60)}m`;
  }
  return seconds >= 3 ? String(Math.ceil(seconds)) : seconds.toFixed(1);
}

export function idText(id: string): string {
  return id.replace(/[_-]/g, ' ');
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/* "1 coin" or "25 coins". */
export function countText(item: { name: string; plural: string }, count: number): string {
  return `${count} ${count === 1 ? item.name : item.plural || item.name}`;
}

export function signed(value: number): string {
  return `${value < 0 ? '' : '+'}${numberText(value)}`;
}

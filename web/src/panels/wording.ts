/* Numbers and names in English. */
import type { Event } from '#proto/snapshot_pb';

export function numberText(value: number): string {
  return String(Math.round(value * 100) / 100);
}

/* Whole points, but for less than one. */
export function amountText(amount: number): string {
  return numberText(amount >= 1 ? Math.round(amount) : amount);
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

export function missText({ value }: Event): string {
  return ['miss', 'immune', 'evading', 'unreachable'][Number(value)] ?? 'miss';
}

export function poolName({ value }: Event): string {
  return ['HP', 'MP', 'EP'][Number(value)] ?? '';
}

export function signed(value: number): string {
  return `${value < 0 ? '' : '+'}${numberText(value)}`;
}

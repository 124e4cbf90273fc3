/* Questions about a list of items, such as the inventory or the bank. */
import type { ItemState } from '#proto/snapshot_pb';

export type Stack = Pick<ItemState, 'item' | 'id' | 'count' | 'slot' | 'worn'>;

export function stackOf(item: number, count: number | bigint): Stack {
  return { item, id: '', count: BigInt(count), slot: '', worn: 0 };
}

export function wornStacks(items: readonly Stack[]): Stack[] {
  return items
    .filter(({ worn }) => worn > 0)
    .map((stack) => ({ ...stack, count: BigInt(stack.worn) }));
}

/* What is not being worn, and so can be sold, banked or traded. */
export function spareStacks(items: readonly Stack[]): Stack[] {
  return items
    .map((stack) => ({ ...stack, count: stack.count - BigInt(stack.worn), slot: '', worn: 0 }))
    .filter(({ count }) => count > 0);
}

export function spareCount(items: readonly Stack[], item: number): number {
  const stack = items.find((each) => each.item === item);
  return stack ? Number(stack.count) - stack.worn : 0;
}

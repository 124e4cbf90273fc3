/* A number in a definition, which may be a formula that the server works out for the player. */
import type { Formula } from '#proto/catalog_pb';
import { numberText } from '../panels/wording';
import type { Definitions } from '../state/catalog';

/* The text stands for a formula that needs what is not there, such as a target. */
export type Quantity = { low: number; high: number } | { text: string };

export function conditionText(condition: string): string {
  return condition.replaceAll('_', ' ');
}

/* `key` is the name in content of the field whose value is `plain`. */
export function quantityOf(
  owner: { formulas: Formula[] },
  key: string,
  plain: number,
  { formulaValues }: Definitions,
): Quantity {
  const formula = owner.formulas.find((each) => each.key === key);
  if (!formula) {
    return { low: plain, high: plain };
  }
  return formulaValues.find(({ number }) => number === formula.number) ?? { text: formula.text };
}

export function isExactly(quantity: Quantity, value: number): boolean {
  return 'low' in quantity && quantity.low === value && quantity.high === value;
}

export function isNegative(quantity: Quantity): boolean {
  return 'low' in quantity && quantity.high < 0;
}

export function negated(quantity: Quantity): Quantity {
  return 'low' in quantity ? { low: -quantity.high, high: -quantity.low } : quantity;
}

/* "12", "24 to 34" or "(2 × target hp)". `scale` and `unit` make it "50%" or "3s". */
export function quantityText(quantity: Quantity, unit = '', scale = 1): string {
  if ('text' in quantity) {
    const text = conditionText(quantity.text).replace(/\b(self|target|other|event)\./g, '$1 ');
    return `(${text.replaceAll('*', '×')})${scale === 1 ? unit : ''}`;
  }
  const [low, high] = [numberText(scale * quantity.low), numberText(scale * quantity.high)];
  return low === high ? `${low}${unit}` : `${low} to ${high}${unit}`;
}

/* The world's definitions, found by the numbers that snapshots use. */
import { create } from '@bufbuild/protobuf';
import {
  type AbilityInfo,
  AbilityInfoSchema,
  type AuraInfo,
  AuraInfoSchema,
  type Catalog,
  CatalogSchema,
  type CreatureInfo,
  CreatureInfoSchema,
  type ItemInfo,
  ItemInfoSchema,
  type OutcomeInfo,
  OutcomeInfoSchema,
  type QuestInfo,
  QuestInfoSchema,
  type ResourceInfo,
  ResourceInfoSchema,
} from '#proto/catalog_pb';
import type { FormulaValue } from '#proto/snapshot_pb';

/* Pools are numbered from 0: these, and then the world's resources. */
const BUILT_IN_POOLS = ['HP', 'MP', 'EP'];

export function poolOfResource(resource: number): number {
  return BUILT_IN_POOLS.length - 1 + resource;
}

/* A number that the catalog lacks gives a blank definition. */
export class Definitions {
  /* What the catalog's formulas come to for the player, as the server last said. */
  formulaValues: FormulaValue[] = [];

  constructor(readonly catalog: Catalog = create(CatalogSchema)) {}

  ability(number: number): AbilityInfo {
    return this.catalog.abilities[number - 1] ?? create(AbilityInfoSchema);
  }

  aura(number: number): AuraInfo {
    return this.catalog.auras[number - 1] ?? create(AuraInfoSchema);
  }

  item(number: number): ItemInfo {
    return this.catalog.items[number - 1] ?? create(ItemInfoSchema);
  }

  quest(number: number): QuestInfo {
    return this.catalog.quests[number - 1] ?? create(QuestInfoSchema);
  }

  resource(number: number): ResourceInfo {
    return this.catalog.resources[number - 1] ?? create(ResourceInfoSchema);
  }

  outcome(number: number): OutcomeInfo {
    return this.catalog.outcomes[number - 1] ?? create(OutcomeInfoSchema);
  }

  /* "MP", or a resource's name. */
  poolName(pool: number): string {
    return BUILT_IN_POOLS[pool] ?? this.resource(pool - poolOfResource(0)).name;
  }

  creature({
    mob = 0,
    characterClass = 0,
  }: {
    mob?: number;
    characterClass?: number;
  }): CreatureInfo {
    const { mobs, classes } = this.catalog;
    return mobs[mob - 1] ?? classes[characterClass - 1] ?? create(CreatureInfoSchema);
  }
}

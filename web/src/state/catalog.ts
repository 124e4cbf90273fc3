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
} from '#proto/catalog_pb';

/* A number that the catalog lacks gives a blank definition. */
export class Definitions {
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

import type { CollectionQuery } from '@askloom/sdk/contract';
import { allOf, sql, type Sql } from '../../kernel/database';
import type { Instance } from '../instance';
import { indexValueOf, inGeneration, type Place } from './documents';

/** One collection of one instance, as its manifest declares it. */
export class Declared {
  readonly indexes: string[];
  private readonly within: Omit<Place, 'name'>;

  constructor({ plugin: { slug, manifest }, generation }: Instance, collection: string) {
    const declaration = Object.entries(manifest.collections ?? {}).find(([name]) => name === collection)?.[1];
    if (!declaration) throw new Error(`The collection "${collection}" is not in plugin.json`);
    this.indexes = declaration.indexes ?? [];
    this.within = { slug, generation, collection };
  }

  at(key: string): Place {
    return { ...this.within, name: key.toWellFormed() };
  }

  /** A condition on `documents`. */
  matching(where: CollectionQuery['where'] = {}): Sql {
    const conditions = Object.entries(where).map(([field, value]) => {
      const { numberValue = 0, textValue = '' } = indexValueOf(value) ?? {};
      return sql`name IN (SELECT name FROM ${this.valuesOf(field)} AND number_value = ${numberValue} AND text_value = ${textValue})`;
    });
    return allOf(this.scope(), ...conditions);
  }

  valuesOf(field: string): Sql {
    if (!this.indexes.includes(field))
      throw new Error(`"${field}" is not among the indexes of "${this.within.collection}" in plugin.json`);
    return sql`document_fields WHERE ${this.scope()} AND field = ${field}`;
  }

  private scope(): Sql {
    return sql`${inGeneration(this.within)} AND collection = ${this.within.collection}`;
  }
}

/* Turns the JSON Schema on standard input into a line for each thing that content may rely on. */
import { text } from 'node:stream/consumers';

interface Schema {
  type?: string | string[];
  enum?: string[];
  default?: unknown;
  minimum?: number;
  maximum?: number;
  required?: string[];
  anyOf?: Schema[];
  items?: Schema | Schema[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  definitions?: Record<string, Schema>;
}

function promises(schema: Schema): string[] {
  const { minimum, maximum, properties, required = [] } = schema;
  return [
    ...[schema.type ?? []].flat().map((type) => `takes ${type}`),
    ...(schema.enum ?? []).map((choice) => `may be ${choice}`),
    ...(schema.default === undefined ? [] : [`defaults to ${JSON.stringify(schema.default)}`]),
    ...(minimum === undefined ? [] : [`runs from ${minimum} to ${maximum ?? 'any'}`]),
    ...(properties ? [`requires [${required.join(', ')}]`] : []),
  ];
}

function describe(name: string, schema: Schema): void {
  promises(schema).forEach((promise) => console.log(`${name} ${promise}`));
  schema.anyOf?.forEach((form) => describe(name, form));
  [schema.items ?? []].flat().forEach((item) => describe(`${name}[]`, item));
  if (typeof schema.additionalProperties === 'object') {
    describe(`${name}.*`, schema.additionalProperties);
  }
  for (const [key, value] of Object.entries(schema.properties ?? {})) {
    console.log(`${name}.${key} exists`);
    describe(`${name}.${key}`, value);
  }
  Object.entries(schema.definitions ?? {}).forEach(([key, value]) => describe(key, value));
}

describe('file', JSON.parse(await text(process.stdin)) as Schema);

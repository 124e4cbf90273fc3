/* What the worlds that come with Fray ask of the page, and promise to show. */
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

function contentOf(folder: string): string {
  const texts = readdirSync(folder, { withFileTypes: true }).map((entry) => {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory()) {
      return contentOf(file);
    }
    return file.endsWith('.toml') ? readFileSync(file, 'utf8') : '';
  });
  return texts.join('\n');
}

function found(text: string, pattern: RegExp): string[] {
  const values = [...text.matchAll(pattern)].map(([, value = '']) => value);
  assert.ok(values.length > 0, `nothing matches ${String(pattern)}`);
  return values;
}

test('every icon that they name exists', () => {
  const set = readFileSync('node_modules/@iconify-json/game-icons/icons.json', 'utf8');
  const { icons, aliases } = JSON.parse(set) as Record<string, object | undefined>;
  const known = new Set(Object.keys({ ...icons, ...aliases }));
  const named = found(contentOf('worlds'), /\bicon = "([^"]+)"/g);
  assert.deepEqual(
    named.filter((icon) => !known.has(icon)),
    [],
  );
});

test('between them, the demo and the rulesets use every kind of effect', () => {
  const reference = readFileSync('docs/content-reference.md', 'utf8');
  const [row = ''] = found(reference, /^\| `type` \| (`damage`[^|]*)/gm);
  const plain = (kind: string) => kind.replaceAll('_', ''); /* some have two spellings */
  const used = found(contentOf('worlds'), /\btype = "(\w+)"/g).map(plain);
  assert.deepEqual(
    found(row, /`(\w+)`/g).filter((kind) => !used.includes(plain(kind))),
    [],
  );
});

import asc, { type APIOptions } from 'assemblyscript/asc';

/** Compiles AssemblyScript with -O3. */
export async function compile(
  source: string,
  flags: string[] = [],
  transforms: APIOptions['transforms'] = [],
) {
  const files: Record<string, string | Uint8Array> = {};
  const { error, stderr } = await asc.main(['main.ts', '-O3', '-o', 'main.wasm', ...flags], {
    readFile: (name) => (name === 'main.ts' ? source : null),
    writeFile: (name, contents) => {
      files[name] = contents;
    },
    listFiles: () => [],
    transforms,
  });
  if (error) throw new Error(`${error.message}\n${stderr}`);
  return files['main.wasm'] as Uint8Array;
}

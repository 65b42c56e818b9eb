interface Compiler {
  main(parameters: string[], options: object): Promise<{ error: Error | null; stderr: object }>;
}

// Its declarations would replace Node's globals, such as `console`, in all the tests.
const COMPILER: string = 'assemblyscript/asc';
const asc: Compiler = await import(COMPILER);

/** Compiles AssemblyScript with -O3. */
export async function compile(source: string, flags: string[] = [], transforms: object[] = []) {
  const files: Record<string, Uint8Array> = {};
  const { error, stderr } = await asc.main(['main.ts', '-O3', '-o', 'main.wasm', ...flags], {
    readFile: (name: string) => (name === 'main.ts' ? source : null),
    writeFile: (name: string, contents: Uint8Array) => {
      files[name] = contents;
    },
    listFiles: () => [],
    transforms,
  });
  if (error) throw new Error(`${error.message}\n${stderr}`);
  return files['main.wasm'] as Uint8Array;
}

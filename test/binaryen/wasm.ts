import binaryen from 'binaryen';

export interface Instance<Exports> {
  readonly exports: Exports;
}

export interface Memory {
  readonly buffer: ArrayBuffer;
}

// Node's declarations lack it.
export const { WebAssembly } = globalThis as unknown as {
  WebAssembly: {
    Module: new (bytes: Uint8Array) => object;
    Instance: new <Exports>(module: object, imports?: object) => Instance<Exports>;
    RuntimeError: ErrorConstructor;
    validate(bytes: Uint8Array): boolean;
  };
};

const { Features } = binaryen;

/** What Node 20 runs. */
export const COMMON_FEATURES =
  Features.MutableGlobals |
  Features.NontrappingFPToInt |
  Features.SIMD128 |
  Features.BulkMemory |
  Features.BulkMemoryOpt |
  Features.SignExt |
  Features.Multivalue |
  Features.CallIndirectOverlong |
  Features.ReferenceTypes;

export function parse(text: string, features: number = COMMON_FEATURES) {
  const module = binaryen.parseText(text);
  module.setFeatures(features);
  return module;
}

export function read(bytes: Uint8Array) {
  const module = binaryen.readBinary(bytes);
  module.setFeatures(COMMON_FEATURES);
  return module;
}

export function instantiate<Exports>(bytes: Uint8Array, imports?: object): Exports {
  return new WebAssembly.Instance<Exports>(new WebAssembly.Module(bytes), imports).exports;
}

/** Runs `action` with Binaryen's global setting changed. */
export function withTrapsNeverHappen<T>(promised: boolean, action: () => T): T {
  binaryen.setTrapsNeverHappen(promised);
  try {
    return action();
  } finally {
    binaryen.setTrapsNeverHappen(false);
  }
}

/** How many instructions of an exported function start with the given text. */
export function countInstructions(module: binaryen.Module, exported: string, start: string) {
  const { value } = binaryen.getExportInfo(module.getExport(exported));
  const { body } = binaryen.getFunctionInfo(module.getFunction(value));
  return binaryen.emitText(body).split(`(${start}`).length - 1;
}

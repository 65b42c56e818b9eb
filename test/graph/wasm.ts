// Single WebAssembly instructions as functions, so that the engine is the reference for their meaning.

import type { ComputedOp, Value } from 'latticework';

declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: { f(...values: Value[]): Value } };
  RuntimeError: ErrorConstructor;
};

const VALUE_TYPES = { i32: 0x7f, i64: 0x7e, f32: 0x7d, f64: 0x7c };
type WasmKind = keyof typeof VALUE_TYPES;

export interface Instruction {
  op: ComputedOp;
  inputs: WasmKind[];
  kind: WasmKind;
  opcode: number[];
}

/** Instructions with consecutive opcodes. A dash stands for one that has no operation of its own. */
function series(
  first: number,
  inputs: WasmKind[],
  kind: WasmKind,
  ops: string,
  prefix: number[] = [],
): Instruction[] {
  return ops
    .split(' ')
    .flatMap((op, index) =>
      op === '-' ? [] : [{ op: op as ComputedOp, inputs, kind, opcode: [...prefix, first + index] }],
    );
}

function integerInstructions(kind: WasmKind, tests: number, arithmetic: number) {
  return [
    ...series(tests, [kind], 'i32', 'eqz'),
    ...series(tests + 1, [kind, kind], 'i32', 'eq ne slt ult - - sle ule'),
    ...series(arithmetic, [kind], kind, 'clz ctz popcnt'),
    ...series(
      arithmetic + 3,
      [kind, kind],
      kind,
      'add sub mul sdiv udiv srem urem and or xor shl ashr lshr rotl rotr',
    ),
  ];
}

function floatInstructions(kind: WasmKind, tests: number, arithmetic: number) {
  return [
    ...series(tests, [kind, kind], 'i32', 'feq fne flt - fle'),
    ...series(arithmetic, [kind], kind, 'fabs fneg fceil ffloor ftrunc fnearest fsqrt'),
    ...series(arithmetic + 7, [kind, kind], kind, 'fadd fsub fmul fdiv fmin fmax'),
  ];
}

export const INSTRUCTIONS: Instruction[] = [
  ...integerInstructions('i32', 0x45, 0x67),
  ...integerInstructions('i64', 0x50, 0x79),
  ...floatInstructions('f32', 0x5b, 0x8b),
  ...floatInstructions('f64', 0x61, 0x99),
  ...series(0xa7, ['i64'], 'i32', 'trunc'),
  ...series(0xa8, ['f32'], 'i32', 'fptosi fptoui'),
  ...series(0xaa, ['f64'], 'i32', 'fptosi fptoui'),
  ...series(0xac, ['i32'], 'i64', 'sext zext'),
  ...series(0xae, ['f32'], 'i64', 'fptosi fptoui'),
  ...series(0xb0, ['f64'], 'i64', 'fptosi fptoui'),
  ...series(0xb2, ['i32'], 'f32', 'sitofp uitofp'),
  ...series(0xb4, ['i64'], 'f32', 'sitofp uitofp'),
  ...series(0xb6, ['f64'], 'f32', 'fptrunc'),
  ...series(0xb7, ['i32'], 'f64', 'sitofp uitofp'),
  ...series(0xb9, ['i64'], 'f64', 'sitofp uitofp'),
  ...series(0xbb, ['f32'], 'f64', 'fpext'),
  ...series(0, ['f32'], 'i32', 'fptosisat fptouisat', [0xfc]),
  ...series(2, ['f64'], 'i32', 'fptosisat fptouisat', [0xfc]),
  ...series(4, ['f32'], 'i64', 'fptosisat fptouisat', [0xfc]),
  ...series(6, ['f64'], 'i64', 'fptosisat fptouisat', [0xfc]),
];

/** The instruction as a function on the library's values. It gives undefined where the instruction traps. */
export function compile({ inputs, kind, opcode }: Instruction): (values: Value[]) => Value | undefined {
  const sized = (bytes: number[]) => [bytes.length, ...bytes];
  const section = (id: number, entry: number[]) => [id, ...sized([1, ...entry])];
  const [localGet, end] = [0x20, 0x0b];
  const bytes = [
    ...[0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
    ...section(1, [0x60, ...sized(inputs.map((input) => VALUE_TYPES[input])), 1, VALUE_TYPES[kind]]),
    ...section(3, [0]),
    ...section(7, [...sized(['f'.charCodeAt(0)]), 0, 0]),
    ...section(10, sized([0, ...inputs.flatMap((_, index) => [localGet, index]), ...opcode, end])),
  ];
  const { f } = new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.from(bytes))).exports;
  return (values) => {
    try {
      const result = f(...values.map((value, index) => (inputs[index] === 'i32' ? Number(value) : value)));
      return kind === 'i32' ? BigInt(result) : result;
    } catch (error) {
      if (error instanceof WebAssembly.RuntimeError) return undefined;
      throw error;
    }
  };
}

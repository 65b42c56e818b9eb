import type { Api, Ref } from './api.js';
import type { Opcode } from './instruction.js';

/**
 * The instructions that we look into, with the fields that hold their children in the order of evaluation.
 * A field that ends in `[]` is a list, and comes first.
 */
const LAYOUTS: Readonly<Record<string, readonly [Opcode, ...string[]]>> = {
  Block: ['block', 'Children[]'],
  Loop: ['loop', 'Body'],
  If: ['if', 'Condition', 'IfTrue', 'IfFalse'],
  Break: ['br', 'Value', 'Condition'],
  Switch: ['br_table', 'Value', 'Condition'],
  LocalGet: ['local.get'],
  LocalSet: ['local.set', 'Value'],
  GlobalGet: ['global.get'],
  GlobalSet: ['global.set', 'Value'],
  Load: ['load', 'Ptr'],
  Store: ['store', 'Ptr', 'Value'],
  Const: ['const'],
  Unary: ['operator', 'Value'],
  Binary: ['operator', 'Left', 'Right'],
  Select: ['select', 'IfTrue', 'IfFalse', 'Condition'],
  Drop: ['drop', 'Value'],
  Nop: ['nop'],
  Unreachable: ['barrier'],
  Return: ['barrier', 'Value'],
  Call: ['barrier', 'Operands[]'],
  CallIndirect: ['barrier', 'Operands[]', 'Target'],
  MemoryGrow: ['barrier', 'Delta'],
  MemoryCopy: ['barrier', 'Dest', 'Source', 'Size'],
  MemoryFill: ['barrier', 'Dest', 'Value', 'Size'],
  AtomicRMW: ['barrier', 'Ptr', 'Value'],
  SIMDExtract: ['barrier', 'Vec'],
  SIMDReplace: ['barrier', 'Vec', 'Value'],
  SIMDShuffle: ['barrier', 'Left', 'Right'],
  SIMDShift: ['barrier', 'Vec', 'Shift'],
  SIMDLoad: ['barrier', 'Ptr'],
  TupleMake: ['barrier', 'Operands[]'],
  TupleExtract: ['barrier', 'Tuple'],
  StructGet: ['barrier', 'Ref'],
  StructSet: ['barrier', 'Ref', 'Value'],
  ArrayGet: ['barrier', 'Ref', 'Index'],
  ArraySet: ['barrier', 'Ref', 'Index', 'Value'],
};

interface Field<T> {
  get(ref: Ref): T;
  set(ref: Ref, value: T): void;
}

/** Reads and writes the children of one class of expressions. */
export class Layout {
  private readonly list: Field<Ref[]> | undefined;
  private readonly singles: readonly Field<Ref>[];

  constructor(
    api: Api,
    name: string,
    readonly opcode: Opcode,
    fields: readonly string[],
  ) {
    const list = fields.find((field) => field.endsWith('[]'));
    this.list = list === undefined ? undefined : fieldOf(api, name, list.slice(0, -2));
    this.singles = fields.filter((field) => field !== list).map((field) => fieldOf(api, name, field));
  }

  /** The children that are present. */
  childrenOf(ref: Ref): Ref[] {
    const children = this.list?.get(ref) ?? [];
    for (const field of this.singles) {
      const child = field.get(ref);
      if (child !== 0) children.push(child);
    }
    return children;
  }

  /** Takes as many children as `childrenOf` gave. */
  setChildren(ref: Ref, children: readonly Ref[]): void {
    const present = this.singles.filter((field) => field.get(ref) !== 0);
    const listed = children.length - present.length;
    this.list?.set(ref, children.slice(0, listed));
    for (const [index, field] of present.entries()) field.set(ref, children[listed + index] as Ref);
  }
}

/** The layouts by expression id. */
export function layoutsOf(api: Api): Map<number | undefined, Layout> {
  return new Map(
    Object.entries(LAYOUTS).map(([name, [opcode, ...fields]]) => [
      api.ExpressionIds[name],
      new Layout(api, name, opcode, fields),
    ]),
  );
}

function fieldOf<T>(api: Api, name: string, field: string): Field<T> {
  const accessors = Reflect.get(api, name);
  return { get: accessors[`get${field}`], set: accessors[`set${field}`] };
}

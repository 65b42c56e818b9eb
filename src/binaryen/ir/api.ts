import { mistake } from '../../internal/arguments.js';

/** The default export of `binaryen`, or the copy that AssemblyScript carries. */
export interface Binaryen {
  /** Which instruction an expression is. */
  getExpressionId(expression: number): number;
  /** Whether the user has promised that no instruction traps. */
  getTrapsNeverHappen(): boolean;
}

/** A `binaryen.Module`. */
export interface BinaryenModule {
  /** Its handle. */
  readonly ptr: number;
  /** How many functions it has, imported ones included. */
  getNumFunctions(): number;
  /** The handle of a function. */
  getFunctionByIndex(index: number): number;
}

/** A handle of an expression, a function or a type. No expression has the handle 0. */
export type Ref = number;

type Getter<T = number> = (ref: Ref) => T;

interface AccessGetters {
  readonly isAtomic: Getter<boolean>;
  readonly getBytes: Getter;
  readonly getOffset: Getter;
}

/** What we use of binaryen.js. Its own declarations omit the accessors of expressions and the C API. */
export interface Api extends Binaryen {
  readonly none: Ref;
  readonly unreachable: Ref;
  readonly i32: Ref;
  readonly i64: Ref;
  readonly f32: Ref;
  readonly f64: Ref;
  readonly Operations: Readonly<Record<string, number>>;
  readonly ExpressionIds: Readonly<Record<string, number>>;
  readonly Features: { readonly CustomPageSizes: number };
  readonly SideEffects: Readonly<Record<'Branches' | 'ReadsLocal' | 'WritesLocal', number>>;
  readonly Expression: { setType(ref: Ref, type: Ref): void };
  readonly Block: { readonly getName: Getter<string | null> };
  readonly Loop: { readonly getName: Getter<string | null> };
  readonly Break: { readonly getName: Getter<string>; readonly getCondition: Getter };
  readonly Switch: { readonly getNames: Getter<string[]>; readonly getDefaultName: Getter<string> };
  readonly LocalGet: { readonly getIndex: Getter };
  readonly LocalSet: { readonly getIndex: Getter };
  readonly GlobalGet: { readonly getName: Getter<string> };
  readonly Load: AccessGetters & { readonly isSigned: Getter<boolean> };
  readonly Store: AccessGetters & { readonly getValueType: Getter };
  readonly Unary: { readonly getOp: Getter };
  readonly Binary: { readonly getOp: Getter };
  readonly Const: Readonly<Record<`getValue${'I32' | 'F32' | 'F64'}`, Getter>> & {
    readonly getValueI64: Getter<bigint>;
  };
  readonly Function: {
    readonly getName: Getter<string>;
    readonly getBody: Getter;
    readonly getParams: Getter;
    readonly getNumVars: Getter;
    getVar(func: Ref, index: number): Ref;
    setBody(func: Ref, body: Ref): void;
  };
  expandType(type: Ref): Ref[];
  getExpressionType(ref: Ref): Ref;
  getSideEffects(ref: Ref, module: BinaryenModule): number;
  getLowMemoryUnused(): boolean;
  emitText(ref: Ref): string;
  _BinaryenTryTableId(): number;
  _BinaryenFunctionAddVar(func: Ref, type: Ref): number;
  _BinaryenUnary(module: Ref, op: number, value: Ref): Ref;
  _BinaryenBinary(module: Ref, op: number, left: Ref, right: Ref): Ref;
  _BinaryenLoad(module: Ref, bytes: number, signed: boolean, ...rest: LoadArguments): Ref;
  _BinaryenStore(module: Ref, bytes: number, offset: number, ...rest: StoreArguments): Ref;
}

type LoadArguments = [offset: number, align: number, type: Ref, address: Ref, memoryName: 0];
type StoreArguments = [align: number, address: Ref, value: Ref, type: Ref, memoryName: 0];

/** What we use of a module. */
export interface ModuleApi extends BinaryenModule {
  readonly i32: { const(value: number): Ref };
  readonly i64: { const(value: bigint): Ref };
  readonly f32: { const(value: number): Ref };
  readonly f64: { const(value: number): Ref };
  readonly memory: { size(): Ref };
  readonly local: {
    get(index: number, type: Ref): Ref;
    set(index: number, value: Ref): Ref;
    tee(index: number, value: Ref, type: Ref): Ref;
  };
  block(label: null, children: readonly Ref[], type: Ref): Ref;
  br(label: string, condition: 0, value: Ref): Ref;
  select(condition: Ref, ifTrue: Ref, ifFalse: Ref): Ref;
  drop(value: Ref): Ref;
  getFunction(name: string): Ref;
  getFeatures(): number;
  hasMemory(): boolean;
  getMemoryInfo(): { initial: number; max?: number; shared: boolean; is64: boolean };
}

const PROBE = 0x1a771ce;

/** Checks that the module belongs to this copy of binaryen.js, and gives both their full types. */
export function checkArguments(binaryen: Binaryen, module: BinaryenModule): [Api, ModuleApi] {
  const [api, moduleApi] = [binaryen as Api, module as ModuleApi];
  if (typeof api?._BinaryenTryTableId !== 'function') {
    throw new TypeError(mistake('binaryen', 'the default export of binaryen.js 131 or later', binaryen));
  }
  if (typeof moduleApi?.getFunctionByIndex !== 'function') {
    throw new TypeError(mistake('module', 'a binaryen.Module', module));
  }
  if (seesProbe(api, moduleApi.i32.const(PROBE))) return [api, moduleApi];
  throw new TypeError('module: expected one made by the given binaryen, got one of another copy');
}

/** A handle of another copy points at unrelated bytes of this one's heap, or past its end. */
function seesProbe(api: Api, probe: Ref): boolean {
  try {
    const isConstant = api.getExpressionId(probe) === api.ExpressionIds.Const;
    return isConstant && api.getExpressionType(probe) === api.i32 && api.Const.getValueI32(probe) === PROBE;
  } catch {
    return false;
  }
}

// Where each bit of a value comes from. This one mechanism recognises constants, slices, copies and
// combined loads. It follows bits, not bytes, so a slice may start anywhere, and fill is never mistaken
// for data. It uses no types, so what it finds holds wherever the nodes are available.

import type { Graph } from '../graph/graph.js';
import { GraphError } from '../graph/graph-error.js';
import type { Op } from '../graph/op.js';
import { CYCLE_WITHOUT_PHI, readConstant, readNode } from '../graph/read.js';
import type { FloatKind, IntKind } from '../internal/kind.js';
import { isIntKind, widthOf } from '../internal/width.js';
import {
  areDisjoint,
  type Bit,
  type Bits,
  bitwise,
  constantBits,
  constantOf,
  exponentOf,
  makeBits,
  resize,
  shift,
  swapBytes,
  union,
  varies,
} from './bits.js';
import type { Entry, Timeline } from './timeline.js';

/** How many operations deep a value is followed. */
const MAX_DEPTH = 64;
/** How many names of bits each node owns. The load at step `i` owns the `i`th block of them. */
const BLOCK = 64;

const TRACED_OPS: ReadonlySet<Op> = new Set<Op>([
  ...(['copy', 'pi', 'trunc', 'zext', 'sext', 'bswap'] as const),
  ...(['shl', 'lshr', 'ashr', 'rotl', 'rotr', 'and', 'or', 'xor', 'add', 'mul', 'udiv', 'urem'] as const),
]);

/** An integer node and the origins of its bits. */
export interface Trace<N> {
  readonly node: N;
  readonly kind: IntKind;
  readonly bits: Bits;
  /** The operands from which it takes bits. */
  readonly sources: readonly Trace<N>[];
}

/** The traces of the nodes of one run, each made once. */
export class Provenance<N> {
  private readonly traces = new Map<N, Trace<N> | 'in progress'>();
  /** Hosts that do not share their constants repeat the same few shift counts and masks. */
  private readonly constants = new Map<bigint, Bits>();
  private blocks: number;

  constructor(
    private readonly graph: Graph<N>,
    private readonly timeline: Timeline<N>,
  ) {
    this.blocks = timeline.steps.length;
  }

  /** The trace of an integer node. */
  trace(node: N, depth = 0): Trace<N> {
    const known = this.traces.get(node);
    if (known === 'in progress') throw new GraphError(this.graph, node, CYCLE_WITHOUT_PHI);
    if (known !== undefined) return known;
    this.traces.set(node, 'in progress');
    const trace = this.follow(node, depth);
    this.traces.set(node, trace);
    return trace;
  }

  /** The bits of a stored value, of which the store writes the low ones. A float must be constant or just loaded. */
  storedBits({ step: { value, size }, valueKind }: Entry<N>): Bits | undefined {
    if (valueKind === 'f32' || valueKind === 'f64') return this.floatBits(value, valueKind, size);
    if (!isIntKind(valueKind)) return undefined;
    const { bits } = this.trace(value);
    return bits.length >= 8 * size ? bits : undefined;
  }

  /** Whether a load reads this bit. */
  isLoaded(bit: Bit): boolean {
    return varies(bit) && bit < this.timeline.steps.length * BLOCK;
  }

  /** The load that reads this bit, if one does, and the position of the bit in its result. */
  loadOf(bit: Bit): { load: Entry<N>; position: number } | undefined {
    const load = this.isLoaded(bit) ? this.timeline.entries[Math.floor(bit / BLOCK)] : undefined;
    return load && { load, position: bit % BLOCK };
  }

  private follow(node: N, depth: number): Trace<N> {
    const { op, kind: anyKind, inputs } = readNode(this.graph, node);
    const { kind, bits: width } = widthOf(anyKind);
    if (op === 'const') return { node, kind, bits: this.bitsOfConstant(node, kind, width), sources: [] };
    const load = this.timeline.loads.get(node);
    if (load?.step.kind === 'load' && 8 * load.step.size <= width) {
      return { node, kind, bits: resize(loadedBits(load), width, load.step.signed ?? false), sources: [] };
    }
    const firstNew = this.blocks++ * BLOCK;
    if (depth < MAX_DEPTH && TRACED_OPS.has(op)) {
      const sources = (op === 'pi' ? inputs.slice(0, 1) : inputs).map((input) =>
        this.trace(input, depth + 1),
      );
      const bits = resultBits(op, width, sources[0]?.bits ?? [], sources[1]?.bits ?? [], firstNew);
      if (bits !== undefined) return { node, kind, bits, sources };
    }
    return { node, kind, bits: makeBits(width, (at) => firstNew + at), sources: [] };
  }

  private floatBits(node: N, kind: FloatKind, size: number): Bits | undefined {
    if (size !== (kind === 'f32' ? 4 : 8)) return undefined;
    if (this.graph.op(node) === 'const') return encode(readConstant(this.graph, node, kind), kind);
    const load = this.timeline.loads.get(node);
    return load?.step.size === size ? loadedBits(load) : undefined;
  }

  private bitsOfConstant(node: N, kind: IntKind, width: number): Bits {
    const value = readConstant(this.graph, node, kind);
    const known = this.constants.get(value);
    const bits = known?.length === width ? known : constantBits(value, width);
    this.constants.set(value, bits);
    return bits;
  }
}

/** The bits of the result of a traced operation, unless it mixes those of its operands. */
function resultBits(op: Op, width: number, a: Bits, b: Bits, firstNew: Bit): Bits | undefined {
  switch (op) {
    case 'trunc':
    case 'zext':
    case 'sext':
      return resize(a, width, op === 'sext');
    case 'bswap':
      return swapBytes(a);
    case 'and':
    case 'or':
    case 'xor':
      return bitwise(op, a, b, firstNew);
    case 'add':
      return areDisjoint(a, b) ? union(a, b) : undefined;
    case 'shl':
    case 'lshr':
    case 'ashr':
    case 'rotl':
    case 'rotr': {
      const count = constantOf(b);
      return count === undefined ? undefined : shift(op, a, Number(count % BigInt(width)));
    }
    case 'mul':
      return scale(op, a, b) ?? scale(op, b, a);
    case 'udiv':
    case 'urem':
      return scale(op, a, b);
    default:
      return a;
  }
}

/** With a power of two, these three are shifts and a mask. */
function scale(op: 'mul' | 'udiv' | 'urem', bits: Bits, factor: Bits): Bits | undefined {
  const exponent = exponentOf(factor);
  if (exponent === undefined) return undefined;
  if (op === 'urem') return resize(bits.slice(0, exponent), bits.length, false);
  return shift(op === 'mul' ? 'shl' : 'lshr', bits, exponent);
}

function loadedBits<N>({ index, step }: Entry<N>): Bits {
  return makeBits(8 * step.size, (at) => index * BLOCK + at);
}

/** The encoding of a float. That of a NaN is the host's secret. */
function encode(value: number, kind: FloatKind): Bits | undefined {
  if (Number.isNaN(value)) return undefined;
  const encoding = new DataView(new ArrayBuffer(8));
  if (kind === 'f32') encoding.setFloat32(0, value, true);
  else encoding.setFloat64(0, value, true);
  return constantBits(encoding.getBigUint64(0, true), kind === 'f32' ? 32 : 64);
}

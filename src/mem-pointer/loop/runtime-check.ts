import type { Term } from '../../inference/term.js';
import type { TypeInference } from '../../inference/type-inference.js';
import { abs, min, powerOfTwoFactor } from '../../internal/integers.js';
import type { Signedness } from '../../internal/kind.js';
import { type Width, widthOf, wrap } from '../../internal/width.js';
import { trailingZeros } from '../../internal/word.js';
import type { Built, Emitter } from './emitter.js';
import type { Invariance } from './invariance.js';
import type { LoopRange } from './loop.js';
import { type Counter, counterStride, type Recurrence, strideOf } from './recurrence.js';

/** An access in a loop. */
export interface Sweep<N> {
  readonly address: Recurrence<N>;
  readonly size: bigint;
}

/** What the check is built from. */
export interface CheckedLoop<N> extends LoopRange<N> {
  readonly width: Width;
  readonly step: bigint;
  readonly invariance: Invariance<N>;
  readonly inference: TypeInference<N>;
}

/**
 * Builds the condition that the bytes which two accesses sweep over are apart.
 *
 * It is built from the recurrences, not from the addresses. They agree wherever an access is executed,
 * and that is enough, so no fact from inside the loop has to be true where the check is evaluated.
 */
export class CheckBuilder<N> {
  private readonly guards: Built<N>[] = [];
  private readonly hoisted = new Map<Term<N>, Built<N>>();
  private readonly start: Built<N>;
  private readonly isSkipped: Built<N>;
  /** The number of the last iteration, unsigned, counted from 0. */
  private readonly last: Built<N>;

  constructor(
    private readonly emit: Emitter<N>,
    private readonly loop: CheckedLoop<N>,
  ) {
    const { width, step, signedness = 'signed' } = loop;
    this.start = { node: loop.start, kind: width.kind };
    const limit = { node: loop.limit, kind: width.kind };
    const [low, high] = step > 0n ? [this.start, limit] : [limit, this.start];
    this.isSkipped = emit.compare(signedness === 'signed' ? 'sle' : 'ule', high, low);
    this.last = this.divide(emit.binary('sub', emit.binary('sub', high, low), 1n), abs(step));
    if (abs(step) > 1n) {
      // A variable that steps over the end of its width never meets the limit, and the loop goes on.
      const lastValue = emit.binary('add', this.start, emit.times(this.last, step));
      this.guards.push(emit.compare('ule', abs(step), this.room(lastValue, step, signedness)));
    }
  }

  build(p: Sweep<N>, q: Sweep<N>): N {
    const { emit, loop } = this;
    const { width } = p.address;
    const gap = this.startOf({
      width,
      invariant: q.address.invariant.minus(p.address.invariant).reducedTo(width),
      counters: [
        ...q.address.counters,
        ...p.address.counters.map((counter) => ({ ...counter, scale: -counter.scale })),
      ],
    });
    let isApart = this.spansAreApart(p, q, gap, this.last);
    if (loop.lanes !== undefined && strideOf(p.address, loop.step) === strideOf(q.address, loop.step)) {
      // With equal strides the gap never changes, so the first few iterations stand for any few.
      const lastLane = emit.constant(loop.width.kind, min(BigInt(loop.lanes - 1), loop.width.unsignedMax));
      isApart = emit.binary('or', isApart, this.spansAreApart(p, q, gap, lastLane));
    }
    return emit.binary('or', this.isSkipped, this.all([...this.guards, isApart])).node;
  }

  // Two spans on the circle of addresses are apart if each ends before the other starts, measured from
  // its own start. That is exact modulo the width, so an address may wrap.
  private spansAreApart(p: Sweep<N>, q: Sweep<N>, gap: Built<N>, last: Built<N>): Built<N> {
    const { emit } = this;
    const conditions: Built<N>[] = [];
    let lowGap = gap;
    const [lengthP, lengthQ] = [p, q].map(({ address, size }, index) => {
      const stride = strideOf(address, this.loop.step);
      const travel = this.travel(last, stride, address.width, size, conditions);
      // A span that is swept downward starts at its last access.
      if (stride < 0n) lowGap = emit.binary(index === 0 ? 'add' : 'sub', lowGap, travel);
      return emit.binary('add', travel, size);
    }) as [Built<N>, Built<N>];
    conditions.push(
      emit.compare('ule', lengthP, lowGap),
      emit.compare('ule', lengthQ, emit.binary('sub', 0n, lowGap)),
    );
    return this.all(conditions);
  }

  /** `last * |stride|` at a width. Adds the condition that it fits that width, with `spare` left over. */
  private travel(
    last: Built<N>,
    stride: bigint,
    width: Width,
    spare: bigint,
    conditions: Built<N>[],
  ): Built<N> {
    if (stride === 0n) return this.emit.constant(width.kind, 0n);
    const longest = (width.unsignedMax - spare) / abs(stride);
    if (longest < this.loop.width.unsignedMax) conditions.push(this.emit.compare('ule', last, longest));
    return this.emit.times(this.emit.convert(last, 'unsigned', width), abs(stride));
  }

  /** The value of a recurrence in the first iteration. */
  private startOf({ width, invariant, counters }: Recurrence<N>): Built<N> {
    const { emit } = this;
    const addends = [
      ...invariant.parts.map(({ scale, atom }) => {
        const value = this.hoist(atom.term as Term<N>);
        const isReference = value.kind === 'ref';
        const integer = isReference
          ? emit.make('offset', width.kind, value, emit.constant(width.kind, 0n))
          : value;
        return { scale, value: emit.convert(integer, atom.reading, width) };
      }),
      ...counters.map((counter) => ({ scale: counter.scale, value: this.counterStart(counter, width) })),
    ];
    let total =
      wrap(width, invariant.constant) === 0n ? undefined : emit.constant(width.kind, invariant.constant);
    for (const { scale, value } of addends) {
      total = total
        ? emit.binary(scale < 0n ? 'sub' : 'add', total, emit.times(value, abs(scale)))
        : emit.times(value, scale);
    }
    return total ?? emit.constant(width.kind, 0n);
  }

  /** A counter that is widened moves in a straight line only while it does not wrap, so that is checked. */
  private counterStart(counter: Counter<N>, outer: Width): Built<N> {
    const { width, reading, inner } = counter;
    const start = inner === undefined ? this.start : this.startOf(inner);
    const isKeptByLoop = inner === undefined && reading === (this.loop.signedness ?? 'signed');
    if (width.bits < outer.bits && !isKeptByLoop) {
      const stride = counterStride(counter, this.loop.step);
      const travel = this.travel(this.last, stride, width, 0n, this.guards);
      this.guards.push(this.emit.compare('ule', travel, this.room(start, stride, reading)));
    }
    return this.emit.convert(start, reading, outer);
  }

  /** How far a value can move in a direction before it wraps, as an unsigned integer. */
  private room(value: Built<N>, direction: bigint, reading: Signedness): Built<N> {
    const width = widthOf(value.kind);
    const [least, greatest] = reading === 'signed' ? [width.min, width.max] : [0n, width.unsignedMax];
    return direction < 0n ? this.emit.binary('sub', value, least) : this.emit.binary('sub', greatest, value);
  }

  /** An invariant term, computed afresh from nodes that are available before the loop. */
  private hoist(term: Term<N>): Built<N> {
    let built = this.hoisted.get(term);
    if (built !== undefined) return built;
    const { node, op, kind } = term;
    const operands = this.loop.invariance.operandsOf(term)?.map((operand) => this.hoist(operand));
    if (operands === undefined) built = { node, kind };
    else if (op === 'const') built = this.emit.constant(kind, this.loop.inference.intTypeOfTerm(term).lo);
    else if (op === 'pi' || op === 'copy') built = operands[0] as Built<N>;
    else built = this.emit.make(op, kind, ...(operands as [Built<N>]));
    this.hoisted.set(term, built);
    return built;
  }

  private divide(value: Built<N>, divisor: bigint): Built<N> {
    if (divisor === 1n) return value;
    if (divisor !== powerOfTwoFactor(divisor)) return this.emit.binary('udiv', value, divisor);
    return this.emit.binary('lshr', value, BigInt(trailingZeros(divisor)));
  }

  private all(conditions: readonly Built<N>[]): Built<N> {
    return conditions.reduce((both, condition) => this.emit.binary('and', both, condition));
  }
}

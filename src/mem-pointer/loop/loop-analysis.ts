import type { GraphBuilder } from '../../graph/graph.js';
import { describeNode, GraphError } from '../../graph/graph-error.js';
import type { Term } from '../../inference/term.js';
import { checkChoice, checkFunctions, mistake, toInteger } from '../../internal/arguments.js';
import { isIntKind, type Width, widthOf, wrap } from '../../internal/width.js';
import { withoutUnsignedAtoms } from '../../linear/forms.js';
import { LinearForm } from '../../linear/linear-form.js';
import { haveDistinctBases } from '../bases.js';
import type { MemPointer } from '../mem-pointer.js';
import { checkParser, type MemPointerParser } from '../parser.js';
import { commonWidth } from '../relation.js';
import { Dependence, LoopRefusal, RuntimeCheck, StridedAddress } from './answers.js';
import { dependenceOf } from './dependence.js';
import { Emitter } from './emitter.js';
import { Invariance } from './invariance.js';
import type { Loop, LoopRange } from './loop.js';
import { affineOf, RecurrenceReader, strideOf } from './recurrence.js';
import { CheckBuilder, type Sweep } from './runtime-check.js';

/**
 * How the accesses of one loop relate across its iterations. What the parser's view assumes must hold
 * whenever an access happens.
 */
export class LoopAnalysis<N> {
  private readonly width: Width;
  private readonly step: bigint;

  /** Throws unless the variable is a phi or an opaque integer and the step fits it. */
  constructor(
    private readonly parser: MemPointerParser<N>,
    private readonly loop: Loop<N>,
  ) {
    checkParser(parser, 'parser');
    checkFunctions(loop, ['isInvariant'], 'loop.');
    const { op, kind } = this.variable;
    if ((op !== 'phi' && op !== 'opaque') || !isIntKind(kind)) {
      const problem = `expected a phi or an opaque integer as induction variable, got ${op} of kind ${kind}`;
      throw new GraphError(parser.inference.graph, loop.variable, problem);
    }
    this.width = widthOf(kind);
    this.step = toInteger(loop.step, 'step');
    if (this.step === 0n || this.step !== wrap(this.width, this.step)) {
      throw new RangeError(mistake('step', `a signed ${kind} other than 0`, loop.step));
    }
  }

  /** The address as invariant part, stride and constant. */
  split(pointer: MemPointer<N>): StridedAddress<N> | LoopRefusal {
    const { sum, width } = this.parser.addressOf(pointer);
    const address = this.reader(this.invariance()).read(sum, width);
    if (address instanceof LoopRefusal) return address;
    const { invariant, scale, modulus } = affineOf(address);
    if (modulus < width.modulus || withoutUnsignedAtoms(invariant) === undefined)
      return new LoopRefusal('an index that is narrower than the address may wrap');
    const reduced = invariant.reducedTo(width);
    const form = new LinearForm(this.parser.inference.graph, reduced.shifted(-reduced.constant));
    return new StridedAddress(form, wrap(width, scale), strideOf(address, this.step), reduced.constant);
  }

  /** The iteration distances at which the two accesses can conflict, where those are fixed. */
  dependence(p: MemPointer<N>, q: MemPointer<N>): Dependence | LoopRefusal {
    const invariance = this.invariance();
    if (this.stayInDistinctObjects(p, q, invariance)) return new Dependence([], undefined);
    const sweeps = this.sweeps(p, q, invariance);
    if (sweeps instanceof LoopRefusal) return sweeps;
    const moving = ({ address, size }: Sweep<N>) => ({ ...affineOf(address), size });
    // A view's assumptions need not hold in the iterations between two accesses.
    const values = this.parser.inference.unscoped.intTypeOf(this.loop.variable);
    return dependenceOf(moving(sweeps[0]), moving(sweeps[1]), values, this.step);
  }

  /**
   * Builds a condition that is true only if no iteration of `p` touches a byte that an iteration of `q`
   * touches, and is true whenever their spans are apart. Its `origin` is the address of `p`. It returns an
   * independent `Dependence` where no check is needed; then, and on a refusal, nothing is built.
   */
  buildCheck(
    builder: GraphBuilder<N>,
    p: MemPointer<N>,
    q: MemPointer<N>,
    range: LoopRange<N>,
  ): RuntimeCheck<N> | Dependence | LoopRefusal {
    this.checkRange(range);
    const dependence = this.dependence(p, q);
    if (dependence.kind === 'independent') return dependence;
    const invariance = this.invariance();
    const sweeps = this.sweeps(p, q, invariance);
    if (sweeps instanceof LoopRefusal) return sweeps;
    if (sweeps.some(({ address, size }) => size > address.width.unsignedMax)) {
      return new LoopRefusal('an access covers the whole address space');
    }

    const { inference } = this.parser;
    const loop = { ...range, width: this.width, step: this.step, invariance, inference: inference.unscoped };
    const rehearsal = new Emitter(builder, p.access.address, true);
    new CheckBuilder(rehearsal, loop).build(...sweeps);
    if (rehearsal.unsupported !== undefined)
      return new LoopRefusal(`the host lacks ${rehearsal.unsupported}`);
    const condition = new CheckBuilder(new Emitter(builder, p.access.address, false), loop).build(...sweeps);
    return new RuntimeCheck(condition, describeNode(builder, condition));
  }

  private get variable(): Term<N> {
    return this.parser.inference.termOf(this.loop.variable);
  }

  private invariance(): Invariance<N> {
    return new Invariance(this.loop, this.parser.inference.unscoped);
  }

  private reader(invariance: Invariance<N>): RecurrenceReader<N> {
    return new RecurrenceReader(this.parser.context.solver, this.loop.variable, invariance);
  }

  private sweeps(
    p: MemPointer<N>,
    q: MemPointer<N>,
    invariance: Invariance<N>,
  ): [Sweep<N>, Sweep<N>] | LoopRefusal {
    const [first, second] = [this.parser.addressOf(p), this.parser.addressOf(q)];
    const width = commonWidth(first, second);
    const reader = this.reader(invariance);
    const [a, b] = [reader.read(first.sum, width), reader.read(second.sum, width)];
    if (a instanceof LoopRefusal) return a;
    if (b instanceof LoopRefusal) return b;
    return [
      { address: a, size: BigInt(p.size) },
      { address: b, size: BigInt(q.size) },
    ];
  }

  /** Bases that vary could be distinct in each iteration and still take each other's place. */
  private stayInDistinctObjects(p: MemPointer<N>, q: MemPointer<N>, invariance: Invariance<N>): boolean {
    const isInvariant = (base: N): boolean => invariance.holdsFor(this.parser.inference.termOf(base));
    return haveDistinctBases(this.parser.addressOf(p), this.parser.addressOf(q), isInvariant);
  }

  private checkRange({ start, limit, signedness = 'signed', lanes = 1 }: LoopRange<N>): void {
    const { inference } = this.parser;
    checkChoice(signedness, ['signed', 'unsigned'], 'signedness');
    if (!Number.isSafeInteger(lanes) || lanes < 1)
      throw new RangeError(mistake('lanes', 'a positive integer', lanes));
    for (const bound of [start, limit]) {
      const { kind } = inference.termOf(bound);
      if (kind === this.width.kind) continue;
      throw new GraphError(
        inference.graph,
        bound,
        `expected an ${this.width.kind} like the variable, got ${kind}`,
      );
    }
  }
}

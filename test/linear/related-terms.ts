import { ExpressionGraph } from 'latticework/expression';
import { IntType } from 'latticework/type';
import { Random } from '../support/random.js';
import { fitToKind, widthOf } from '../support/values.js';

const COMPARISONS = ['eq', 'ne', 'slt', 'sle', 'ult', 'ule'];
const WITH_CONSTANT = ['add', 'add', 'add', 'sub', 'mul', 'shl', 'and', 'or', 'xor'];
const DIVIDING = ['urem', 'srem', 'udiv', 'sdiv', 'lshr', 'ashr'];
const OF_TWO = [
  'add',
  'add',
  'sub',
  'sub',
  'and',
  'or',
  'xor',
  'smin',
  'smax',
  'umin',
  'umax',
  'urem',
  'srem',
];

/**
 * Random integer terms over three narrow variables. Each is built on earlier ones, so that two of them
 * are often related in a way that an analysis can get right or wrong.
 */
export class RelatedTerms {
  readonly graph = new ExpressionGraph();
  readonly random;
  private readonly pool;

  constructor(
    seed,
    readonly narrow,
    readonly wide,
  ) {
    this.random = new Random(seed);
    const count = this.random.int(1, 3);
    this.pool = ['x', 'y', 'z'].slice(0, count).map((name) => this.graph.declare(name, this.randomType()));
    for (let steps = this.random.int(1, 6); steps > 0; steps--) this.pool.push(this.derive(this.recent()));
  }

  /** A narrow term. */
  index() {
    return this.random.chance(0.6) ? this.derive(this.recent()) : this.recent();
  }

  /** A comparison of narrow terms. */
  condition() {
    const other = this.random.chance(0.3) ? this.constant(this.narrow) : this.random.pick(this.pool);
    return this.graph.make(this.random.pick(COMPARISONS), 'i1', this.random.shuffle([this.recent(), other]));
  }

  /** Comparisons, combined as hosts do. */
  compound(depth = 2) {
    const { random, graph } = this;
    if (depth === 0) return this.condition();
    const part = () => this.compound(random.int(0, depth - 1));
    return random.pick([
      () => graph.make(random.pick(['and', 'or', 'xor', 'pi']), 'i1', [part(), part()]),
      () => graph.make(random.pick(['not', 'eqz']), 'i1', [part()]),
      () => graph.make(random.pick(['eq', 'ne']), 'i1', random.shuffle([part(), this.constant('i1')])),
      () => graph.make('select', 'i1', [part(), part(), part()]),
    ])();
  }

  /** Two wide terms, often of one shape. */
  addresses() {
    const { random, graph, wide } = this;
    const shape = () => ({
      extension: random.pick(['sext', 'zext']),
      scale: random.pick([1, 1, 2, 3, 4, 8, -2]),
    });
    const shapes = random.chance(0.3) ? [shape(), shape()] : [shape()];
    const noWrap = random.chance(0.2) ? random.pick(['signed', 'unsigned', 'both']) : undefined;
    return [0, 1].map(() => {
      let address = this.constant(wide);
      for (const usual of shapes) {
        const { extension, scale } = random.chance(0.9) ? usual : shape();
        const index = wide === this.narrow ? this.index() : graph.make(extension, wide, [this.index()]);
        const factor = graph.makeConstant(wide, fitToKind(wide, BigInt(scale)));
        address = graph.make('add', wide, [
          address,
          graph.make('mul', wide, [index, factor], undefined, noWrap),
        ]);
      }
      return address;
    });
  }

  /** The same as offsets from references, some of them chosen by selects or read as integers. */
  references() {
    const { random, graph, wide } = this;
    const objects = ['a', 'b'].map((name) => graph.declare(name, 'ref'));
    const condition = this.condition();
    const reference = (depth) => {
      if (depth === 0 || random.chance(0.3)) return random.pick(objects);
      const inner = reference(depth - 1);
      return random.pick([
        () => graph.make('offset', 'ref', [inner, this.constant(wide)]),
        () => graph.make('select', 'ref', [condition, inner, reference(depth - 1)]),
        () => graph.make('select', 'ref', [this.condition(), inner, reference(depth - 1)]),
        () => graph.make('pi', 'ref', [inner, this.condition()]),
      ])();
    };
    const shared = reference(3);
    return this.addresses().map((bytes, index) => {
      const base = random.chance(0.5) ? shared : reference(3);
      if (index === 1 && random.chance(0.3)) return base;
      return graph.make('offset', random.pick(['ref', 'ref', wide]), [base, bytes]);
    });
  }

  private derive(from) {
    const { random, graph, narrow } = this;
    const make = (op, ...inputs) => graph.make(op, narrow, inputs);
    const flagged = (op, other) => {
      const canPromise = ['add', 'sub', 'mul', 'shl'].includes(op) && random.chance(0.15);
      const noWrap = canPromise ? random.pick(['signed', 'unsigned', 'both']) : undefined;
      return graph.make(op, narrow, [from, other], undefined, noWrap);
    };
    const roll = random.int(0, 21);
    if (roll < 8) return flagged(random.pick(WITH_CONSTANT), this.constant(narrow));
    if (roll < 10) return make(random.pick(DIVIDING), from, this.constant(narrow));
    if (roll < 14) return flagged(random.pick(OF_TWO), random.pick(this.pool));
    if (roll < 16) return make('pi', from, this.condition());
    if (roll < 18) return this.select(from);
    if (roll < 19) return make(random.pick(['neg', 'not', 'copy']), from);
    if (roll < 20) return flagged(random.pick(['shl', 'lshr', 'ashr']), this.count());
    if (roll < 21) {
      const count = this.count();
      return make(random.pick(['lshr', 'ashr']), make('shl', from, count), count);
    }
    const bits = widthOf(narrow);
    if (bits === 1) return from;
    return make(random.pick(['sext', 'zext']), graph.make('trunc', `i${random.int(1, bits - 1)}`, [from]));
  }

  /** A shift count, which may have any kind. */
  private count() {
    return this.constant(this.random.pick(['i1', 'i2', 'i8', 'i64']));
  }

  private select(from) {
    const { random, graph, narrow } = this;
    this.sharedCondition = (random.chance(0.6) && this.sharedCondition) || this.condition();
    const arm = () => {
      const sum = graph.make('add', narrow, [
        random.chance(0.7) ? from : this.recent(),
        this.constant(narrow),
      ]);
      return random.chance(0.2) ? graph.make('pi', narrow, [sum, this.condition()]) : sum;
    };
    return graph.make('select', narrow, [this.sharedCondition, arm(), arm()]);
  }

  private recent() {
    return this.random.chance(0.6) ? this.pool.at(-1) : this.random.pick(this.pool);
  }

  private constant(kind) {
    const { random } = this;
    const value = random.chance(0.7) ? BigInt(random.int(-2, 3)) : random.integer(kind);
    return this.graph.makeConstant(kind, fitToKind(kind, value));
  }

  private randomType() {
    const { random, narrow } = this;
    const roll = random.int(0, 5);
    if (roll < 2) return IntType.all(narrow);
    const ends = [random.integer(narrow), random.integer(narrow)];
    const type = IntType.constant(narrow, ends[0]).meet(IntType.constant(narrow, ends[1]));
    if (roll === 2) return type;
    if (roll === 3) return IntType.unsignedRange(narrow, type.ulo, type.uhi);
    return IntType.range(narrow, roll === 4 && type.hi >= 0n ? 0 : type.lo, type.hi);
  }
}

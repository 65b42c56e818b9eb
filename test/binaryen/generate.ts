// Random WebAssembly functions, as text, full of the shapes that the optimiser looks for and of what should stop it.

import { Random } from '../support/random.js';

type Int = 'i32' | 'i64';
type Kind = Int | 'f32' | 'f64';

const LOCALS = {
  i32: ['$p', '$a', '$b', '$c', '$d'],
  i64: ['$x', '$y'],
  f32: ['$s', '$t'],
  f64: ['$u', '$v'],
};
const SMALL = [0, 0, 1, 1, 2, 3, 7, 8, 10, 20, 255, 256, -1, -128];
const ORDERS = ['lt_s', 'le_s', 'gt_s', 'ge_s', 'lt_u', 'le_u', 'gt_u', 'ge_u'];
const ARITHMETIC = ['add', 'add', 'sub', 'mul', 'and', 'and', 'or', 'xor', 'shl', 'shr_u', 'shr_s', 'rotl'];
const FLOATS = ['0', '-0', '1', '2', '-1.5', 'inf', 'nan', 'nan:0x1234'];

export const FUNCTION_COUNT = 4;

/** A module that exports `f0`, `f1` and so on, `memory` and `g`, and imports `env.log`. */
export function generateModule(seed: number): string {
  const random = new Random(seed);
  const functions = Array.from({ length: FUNCTION_COUNT }, (_, index) =>
    new Generator(random).function(index),
  );
  return `(module
    (import "env" "log" (func $emit (param i64)))
    (memory (export "memory") 1 ${random.pick(['1', '2', '2', ''])})
    (global $g (export "g") (mut i32) (i32.const 0))
    (global $fuel (mut i32) (i32.const 0))
    (func $scribble (param i32) (result i32)
      (i32.store8 (i32.and (local.get 0) (i32.const 15)) (global.get $g))
      (global.set $g (i32.add (global.get $g) (i32.const 77)))
      (call $emit (i64.extend_i32_u (local.get 0)))
      (global.get $g))
    ${functions.join('\n')})`;
}

class Generator {
  private readonly labels: { name: string; kind: Kind | undefined }[] = [];
  /** Code to repeat, since equal values are what most rewrites need. It has no labels. */
  private readonly seen: Record<Kind | 'condition', string[]> = {
    i32: [],
    i64: [],
    f32: [],
    f64: [],
    condition: [],
  };
  private labelCount = 0;

  constructor(private readonly random: Random) {}

  function(index: number) {
    const body = this.statements(3, 5);
    const observed = [...LOCALS.i32, ...LOCALS.i64].filter(() => this.random.chance(0.3));
    const logs = observed.map((name) =>
      this.log(LOCALS.i64.includes(name) ? 'i64' : 'i32', `(local.get ${name})`),
    );
    // Floats come in as bits, so that signalling NaNs arrive.
    return `(func (export "f${index}") (param $p i32) (param $a i32) (param $b i32) (param $x i64) (param $y i64)
      (result i32) (local $c i32) (local $d i32) (local $s f32) (local $t f32) (local $u f64) (local $v f64)
      (global.set $fuel (i32.const 30))
      (local.set $s (f32.reinterpret_i32 (local.get $a))) (local.set $u (f64.reinterpret_i64 (local.get $x)))
      (local.set $v (f64.reinterpret_i64 (local.get $y)))
      ${body}\n${logs.join(' ')} ${this.value('i32', 3)})`;
  }

  private oneOf(...choices: [weight: number, make: () => string][]) {
    let ticket = this.random.fraction() * choices.reduce((sum, [weight]) => sum + weight, 0);
    for (const [weight, make] of choices) {
      ticket -= weight;
      if (ticket < 0) return make();
    }
    throw new Error('expected a choice with a positive weight');
  }

  private remember(pool: string[], code: string) {
    if (!code.includes('$l') && code.length < 400) pool.push(code);
    return code;
  }

  private statements(depth: number, most = 3): string {
    return Array.from({ length: this.random.int(1, most) }, () => this.statement(depth)).join('\n');
  }

  private statement(depth: number): string {
    const { random } = this;
    const kind = random.pick<Kind>(['i32', 'i32', 'i32', 'i64', 'f32', 'f64']);
    const nested = depth > 0 ? 1 : 0;
    const inner = () => this.statements(depth - 1);
    return this.oneOf(
      [4, () => `(local.set ${random.pick(LOCALS[kind])} ${this.value(kind, 3)})`],
      [4, () => this.log(kind, this.value(kind, 3))],
      [3, () => this.stores()],
      [1, () => `(global.set $g ${this.value('i32', 1)})`],
      [
        1,
        () =>
          `(${kind}.store offset=${random.int(0, 8)} ${this.address()} ${this.value(kind, random.int(0, 1))})`,
      ],
      [0.3, () => `(v128.store ${this.address()} (v128.load offset=1 ${this.address()}))`],
      [0.1, () => `(drop (memory.grow (i32.const 1)))`],
      [0.2, () => `(memory.fill ${this.address()} ${this.value('i32', 0)} (i32.const 3))`],
      [
        0.2,
        () => `(if ${this.condition(1)} (then ${random.pick(['(unreachable)', '(return (local.get $c))'])}))`,
      ],
      [3, () => this.branch()],
      [2 * nested, () => `(if ${this.condition(2)} (then ${inner()}))`],
      [2 * nested, () => `(if ${this.condition(2)} (then ${inner()}) (else ${inner()}))`],
      [3 * nested, () => this.labelled(undefined, (name) => `(block ${name} ${inner()})`)],
      [2 * nested, () => this.loop(depth)],
    );
  }

  private log(kind: Kind, value: string) {
    const bits = {
      i32: value,
      i64: value,
      f32: `(i32.reinterpret_f32 ${value})`,
      f64: `(i64.reinterpret_f64 ${value})`,
    };
    return `(call $emit ${kind.endsWith('32') ? `(i64.extend_i32_u ${bits[kind]})` : bits[kind]})`;
  }

  private labelled(kind: Kind | undefined, make: (name: string) => string) {
    const name = `$l${this.labelCount++}`;
    this.labels.push({ name, kind });
    const code = make(name);
    this.labels.pop();
    return code;
  }

  private branch(): string {
    if (this.labels.length === 0) return '(nop)';
    const { name, kind } = this.random.pick(this.labels);
    const value = kind === undefined ? '' : this.value(kind, 1);
    const others = this.labels.filter((label) => label.kind === kind).map((label) => label.name);
    const conditional = () => `(br_if ${name} ${value} ${this.condition(2)})`;
    return this.oneOf(
      [8, () => (kind === undefined ? conditional() : `(drop ${conditional()})`)],
      [1, () => `(br ${name} ${value})`],
      [
        1,
        () => `(br_table ${this.random.shuffle(others).join(' ')} ${name} ${value} ${this.value('i32', 1)})`,
      ],
    );
  }

  private loop(depth: number) {
    const { random } = this;
    const counter = random.pick(LOCALS.i32);
    const limit = this.value('i32', random.int(0, 1));
    const test = () =>
      `(i32.${random.pick([...ORDERS, 'lt_s', 'lt_s', 'lt_u', 'ne'])} (local.get ${counter}) ${limit})`;
    const step = `(local.set ${counter} (i32.add (local.get ${counter}) (i32.const ${random.pick([1, 1, 1, 2, -1])})))`;
    const start = random.chance(0.7) ? `(local.set ${counter} ${this.constant('i32')})` : '';
    const fuel = `(if (i32.eqz (global.get $fuel)) (then (return (local.get ${counter}))))
      (global.set $fuel (i32.sub (global.get $fuel) (i32.const 1)))`;
    return this.labelled(undefined, (name) => {
      const check = `(if ${test()} (then ${this.log('i32', `(local.get ${counter})`)}))`;
      const body = `${check} ${this.statements(depth - 1)} ${step}`;
      const shapes = [`(if ${test()} (then ${body} (br ${name})))`, `${body} (br_if ${name} ${test()})`];
      return `${start} (loop ${name} ${fuel} ${random.pick(shapes)})`;
    });
  }

  private address() {
    return this.oneOf(
      [8, () => '(local.get $p)'],
      [2, () => `(i32.const ${this.random.pick([0, 4, 9, 65528, 65532, 65534])})`],
      [2, () => `(i32.and ${this.value('i32', 1)} (i32.const ${this.random.pick([15, 12, 65535])}))`],
    );
  }

  /** The immediate and the address of an access some bytes after `base`. */
  private displaced(base: string, bytes: number, byOffset: boolean) {
    return byOffset ? `offset=${bytes} ${base}` : `(i32.add ${base} (i32.const ${bytes}))`;
  }

  /** Adjacent places in some order, each with a shift that is mostly that of one byte order. */
  private pieces(kind: Int) {
    const { random } = this;
    const size = random.pick(kind === 'i32' ? [1, 1, 1, 2] : [1, 1, 2, 4]);
    const count = random.int(2, (kind === 'i32' ? 4 : 8) / size);
    const [base, start, byOffset, bigEndian] = [
      this.address(),
      random.int(0, 2),
      random.chance(0.7),
      random.chance(0.3),
    ];
    const pieces = Array.from({ length: count }, (_, index) => ({
      bits: 8 * size,
      place: this.displaced(base, start + index * size + (random.chance(0.04) ? -start : 0), byOffset),
      shift: random.chance(0.04) ? 4 : 8 * size * (bigEndian ? count - 1 - index : index),
    }));
    return random.pick([pieces, pieces.toReversed(), random.shuffle(pieces)]);
  }

  private stores() {
    const { random } = this;
    const kind = random.pick<Int>(['i32', 'i64']);
    const { first, again } = this.operand(kind, random.int(0, 2));
    const areConstant = random.chance(0.3);
    const stores = this.pieces(kind).map(({ bits, place, shift }, index) => {
      const slice = `(${kind}.${random.pick(['shr_u', 'shr_s'])} ${index ? again : first} (${kind}.const ${shift}))`;
      const value = random.chance(0.05) ? this.value(kind, 1) : areConstant ? this.constant(kind) : slice;
      return `(${kind}.store${bits} ${place} ${value}) ${random.chance(0.15) ? this.statement(0) : ''}`;
    });
    return stores.join('\n');
  }

  private loads(kind: Int) {
    const { random } = this;
    const parts = this.pieces(kind).map(({ bits, place, shift }) => {
      const load = `(${kind}.load${bits}_${random.chance(0.1) ? 's' : 'u'} ${place})`;
      const part = random.chance(0.1) ? `(local.tee ${random.pick(LOCALS[kind])} ${load})` : load;
      return `(${kind}.shl ${part} (${kind}.const ${shift}))`;
    });
    if (random.chance(0.2)) parts.splice(random.int(0, parts.length), 0, this.value(kind, 1));
    return parts.reduce((left, right) => `(${kind}.${random.pick(['or', 'or', 'add'])} ${left} ${right})`);
  }

  /** Two spellings of one value, unless something gets between them. */
  private operand(kind: Kind, depth: number) {
    const value = this.value(kind, depth);
    if (!value.includes('$l') && (value.length < 30 || this.random.chance(0.3)))
      return { first: value, again: value };
    const local = this.random.pick(LOCALS[kind]);
    return { first: `(local.tee ${local} ${value})`, again: `(local.get ${local})` };
  }

  private minMax(kind: Kind, depth: number): string {
    const { random } = this;
    const isFloat = kind.startsWith('f');
    const nested = depth > 1 && random.chance(0.6);
    const local = random.pick(LOCALS[kind]);
    const inner = nested
      ? { first: `(local.tee ${local} ${this.minMax(kind, depth - 1)})`, again: `(local.get ${local})` }
      : this.operand(kind, depth - 1);
    const [a = inner, b = inner] = random.shuffle([
      inner,
      this.operand(kind, random.int(0, 3) ? 0 : depth - 1),
    ]);
    if (isFloat && random.chance(0.7))
      return `(${kind}.${random.pick(['min', 'max'])} ${a.first} ${b.first})`;
    if (!isFloat && random.chance(0.1))
      return `(select ${inner.first} (${kind}.const 1) (${kind}.eqz ${inner.again}))`;
    const order = random.pick(isFloat ? ['lt', 'le', 'gt', 'ge'] : [...ORDERS, ...ORDERS.slice(0, 4)]);
    return `(select ${a.first} ${b.first} (${kind}.${order} ${a.again} ${b.again}))`;
  }

  private condition(depth: number): string {
    const { random, seen } = this;
    const kind = random.pick<Kind>(['i32', 'i32', 'i32', 'i32', 'i64', 'f64']);
    const test = random.pick(kind === 'f64' ? ['lt', 'le', 'gt', 'ge', 'eq', 'ne'] : [...ORDERS, 'eq', 'ne']);
    const inner = () => this.condition(depth - 1);
    const code = this.oneOf(
      [6, () => `(${kind}.${test} ${this.value(kind, depth - 1)} ${this.value(kind, 0)})`],
      [seen.condition.length > 0 ? 3 : 0, () => random.pick(seen.condition)],
      [1, () => this.value('i32', depth - 1)],
      [depth > 0 ? 1 : 0, () => `(i32.eqz ${inner()})`],
      [depth > 0 ? 1 : 0, () => `(i32.${random.pick(['and', 'or'])} ${inner()} ${inner()})`],
    );
    return this.remember(seen.condition, code);
  }

  private constant(kind: Kind) {
    const { random } = this;
    if (kind === 'f32' || kind === 'f64') return `(${kind}.const ${random.pick(FLOATS)})`;
    return `(${kind}.const ${random.chance(0.85) ? random.pick(SMALL) : random.integer(kind)})`;
  }

  private value(kind: Kind, depth: number): string {
    const { random, seen } = this;
    const local = random.pick(LOCALS[kind]);
    if (depth <= 0) return random.chance(0.6) ? `(local.get ${local})` : this.constant(kind);
    const inner = () => this.value(kind, depth - 1);
    const block = (name: string) => `(block ${name} (result ${kind}) ${this.branch()} ${inner()})`;
    const code = this.oneOf(
      [2, () => this.value(kind, 0)],
      [seen[kind].length > 0 ? 3 : 0, () => random.pick(seen[kind])],
      [4, () => this.minMax(kind, depth)],
      [1, () => `(local.tee ${local} ${inner()})`],
      [1, () => `(select ${inner()} ${inner()} ${this.condition(depth - 1)})`],
      [0.5, () => `(if (result ${kind}) ${this.condition(depth - 1)} (then ${inner()}) (else ${inner()}))`],
      [0.5, () => this.labelled(kind, block)],
      [0.3, () => `(block (result ${kind}) ${this.statement(0)} ${inner()})`],
      [8, () => (kind === 'i32' || kind === 'i64' ? this.integer(kind, depth) : this.float(kind, depth))],
    );
    return this.remember(seen[kind], code);
  }

  private integer(kind: Int, depth: number): string {
    const { random } = this;
    const inner = (of: Kind = kind) => this.value(of, depth - 1);
    const operand = () => this.value(kind, random.int(0, 2) ? 0 : depth - 1);
    const i32 = kind === 'i32' ? 1 : 0;
    return this.oneOf(
      [8, () => `(${kind}.${random.pick(ARITHMETIC)} ${inner()} ${operand()})`],
      [0.6, () => `(${kind}.${random.pick(['div_s', 'div_u', 'rem_s', 'rem_u'])} ${inner()} ${operand()})`],
      [1, () => `(${kind}.${random.pick(['clz', 'popcnt', 'extend8_s', 'extend16_s'])} ${inner()})`],
      [
        3,
        () =>
          `(${kind}.load${random.pick(['', '8_u', '8_s', '16_u'])} offset=${random.int(0, 3)} ${this.address()})`,
      ],
      [1.5, () => this.loads(kind)],
      [
        0.4,
        () =>
          `(${kind}.trunc_${random.pick(['', 'sat_', 'sat_'])}f64_${random.pick(['s', 'u'])} ${inner('f64')})`,
      ],
      [
        1,
        () =>
          i32
            ? `(i32.wrap_i64 ${inner('i64')})`
            : `(i64.extend_i32_${random.pick(['s', 'u'])} ${inner('i32')})`,
      ],
      [3 * i32, () => this.condition(depth - 1)],
      [i32, () => `(call $scribble ${inner()})`],
      [i32, () => random.pick(['(global.get $g)', '(global.get $g)', '(memory.size)'])],
      // The optimiser does not look into this instruction, which may hide assignments and branches.
      [0.4 * i32, () => this.hidden(this.value(kind, 2))],
    );
  }

  private hidden(value: string) {
    return `(i32x4.extract_lane 0 (v128.bitselect (i32x4.splat ${value}) (v128.const i64x2 0 0) (v128.const i64x2 -1 -1)))`;
  }

  private float(kind: 'f32' | 'f64', depth: number): string {
    const { random } = this;
    const inner = (of: Kind = kind) => this.value(of, depth - 1);
    return this.oneOf(
      [2, () => `(${kind}.${random.pick(['add', 'mul', 'copysign'])} ${inner()} ${this.value(kind, 0)})`],
      [2, () => `(${kind}.${random.pick(['neg', 'abs', 'floor'])} ${inner()})`],
      [2, () => `(${kind}.convert_i32_${random.pick(['s', 'u'])} ${inner('i32')})`],
      [1, () => (kind === 'f64' ? `(f64.promote_f32 ${inner('f32')})` : `(f32.demote_f64 ${inner('f64')})`)],
      [1, () => `(${kind}.load ${this.address()})`],
    );
  }
}

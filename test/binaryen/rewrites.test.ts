import binaryen from 'binaryen';
import { optimizeModule } from 'latticework/binaryen';
import { describe, expect, test } from 'vitest';
import { countInstructions, parse, withTrapsNeverHappen } from './wasm.js';

/** In a body, `%a` is short for `(local.get $a)`, and `#5` for `(i32.const 5)`. */
function moduleOf(body: string, declarations = '(memory 1)') {
  const code = body.replace(/%(\w+)/g, '(local.get $$$1)').replace(/#(-?\d+)/g, '(i32.const $1)');
  return parse(
    `(module (import "env" "g" (func $g (result i32))) ${declarations} (global $h (mut i32) (i32.const 0))
      (func $f (export "f") (param $p i32) (param $a i32) (param $b i32) (param $x f64) (local $t i32) ${code}))`,
    binaryen.Features.All,
  );
}

function optimize(body: string, declarations?: string) {
  const module = moduleOf(body, declarations);
  const report = optimizeModule(binaryen, module);
  expect(module.validate()).toBeTruthy();
  return { ...report, count: (instruction: string) => countInstructions(module, 'f', instruction) };
}

const use = (value: string) => `(global.set $h ${value})`;
const checked = (condition: string) => `(if ${condition} (then (unreachable)))`;
const DESCENDING = '(i32.store8 offset=1 %p (i32.shr_u %a #8)) (i32.store8 %p %a)';
const ASCENDING = '(i32.store8 %p %a) (i32.store8 offset=1 %p (i32.shr_u %a #8))';
const READER = (high: string) => use(`(i32.or (i32.load8_u %p) (i32.shl ${high} #8))`);

describe('decided comparisons', () => {
  test.each([
    ['a local starts at zero', checked('%t')],
    ['a check is repeated', checked('(i32.lt_s %a %b)') + checked('(i32.gt_s %b %a)')],
    ['a load is repeated', checked('(i32.ge_u %a (i32.load %p))') + checked('(i32.gt_u %a (i32.load %p))')],
    ['both paths give a small value', `(if %a (then (local.set $t #3))) ${checked('(i32.gt_u %t #3)')}`],
  ])('a branch goes where %s', (_, body) => {
    expect(optimize(body).rules['decided-branch']).toBe(1);
  });

  test.each([
    ['a store', '(i32.store8 %b #0)'],
    ['a call', '(drop (call $g))'],
    ['a bulk write', '(memory.fill %b #0 #1)'],
    ['an assignment', '(local.set $p %b)'],
    ['a hidden assignment', '(drop (ref.i31 (local.tee $p %b)))'],
  ])('a repeated check stays after %s', (_, between) => {
    const check = checked('(i32.load %p)');
    expect(optimize(check + check).count('if')).toBe(1);
    expect(optimize(check + between + check).count('if')).toBe(2);
  });

  test.each([
    ['call', '(call $g)'],
    ['i32.load', '(i32.load %p)'],
    ['i32.div_u', '(i32.div_u %a %b)'],
    ['i32.trunc_f64_s', '(i32.trunc_f64_s %x)'],
  ])('a dropped operand keeps its %s', (instruction, operand) => {
    const { count } = optimize(checked(`(i32.gt_u (i32.and ${operand} #7) #7)`));
    expect([count('if'), count(instruction)]).toEqual([0, 1]);
  });

  test('an assignment that an unknown instruction reads stays', () => {
    const { count } = optimize(`${checked('(i32.and (local.tee $t %a) #0)')} (drop (ref.i31 %t))`);
    expect([count('if'), count('local.set')]).toEqual([0, 1]);
  });
});

test('a min with 1 that is spelled as a test for zero is simplified', () => {
  const { count } = optimize(use('(select (local.tee $t (i32.shr_u %a #31)) #1 (i32.eqz %t))'));
  expect([count('select'), count('local.tee')]).toEqual([0, 0]);
});

describe('floats', () => {
  test('a min that would quiet a signalling NaN stays', () => {
    expect(optimize('(f64.store %p (f64.min %x %x))').functions).toEqual([]);
    expect(optimize('(f64.store %p (f64.min %x (f64.const inf)))').functions).toEqual([]);
  });

  test('a min of numbers goes', () => {
    expect(optimize('(f64.store %p (f64.min (f64.convert_i32_s %a) (f64.const inf)))').count('f64.min')).toBe(
      0,
    );
  });
});

describe('merging', () => {
  test.each([
    ['the highest comes first', DESCENDING],
    ['an earlier access reached as far', `${use('(i32.load %p)')} ${ASCENDING}`],
    ['the address is a constant inside memory', ASCENDING.replaceAll('%p', '#65534')],
  ])('stores merge where %s', (_, body) => {
    const module = moduleOf(body);
    module.setFeatures(binaryen.Features.MVP);
    expect(optimizeModule(binaryen, module).rules).toEqual({ 'merge-stores': 1 });
  });

  test('stores that could leave a byte before a trap merge only if traps never happen', () => {
    expect(optimize(ASCENDING).rules).toEqual({});
    expect(optimize(`(if %b (then ${use('(i32.load %p)')})) ${ASCENDING}`).rules).toEqual({});
    expect(withTrapsNeverHappen(true, () => optimize(ASCENDING)).rules).toEqual({ 'merge-stores': 1 });
  });

  test.each([
    ['little-endian', [0, 8, 16, 24]],
    ['big-endian', [24, 16, 8, 0]],
  ])('a %s reader becomes one load, whichever byte it reads first', (_, shifts) => {
    const bytes = shifts.map((shift, offset) => {
      const load = `(i32.load8_u offset=${offset} %p)`;
      return shift === 0 ? load : `(i32.shl ${load} #${shift})`;
    });
    for (const first of bytes) {
      const rest = bytes.filter((byte) => byte !== first);
      const { count } = optimize(use(rest.reduce((left, right) => `(i32.or ${left} ${right})`, first)));
      expect([count('i32.load8_u'), count('i32.load ')]).toEqual([0, 1]);
    }
  });

  test('an address that may wrap merges only if memory cannot reach 4 GiB', () => {
    const body = READER('(i32.load8_u (i32.add %p #1))');
    expect(optimize(body).rules).toEqual({});
    expect(optimize(body, '(memory 1 65535)').rules).toEqual({ 'merge-loads': 1 });
  });

  test('offsets from 2^31 on are unsigned', () => {
    const { count } = optimize('(i32.store8 offset=2147483649 %p #1) (i32.store8 offset=2147483648 %p #2)');
    expect(count('i32.store16 $0 offset=2147483648 ')).toBe(1);
  });

  test.each([
    ['a shared memory', DESCENDING, '(memory 1 1 shared)'],
    ['atomic stores', DESCENDING.replaceAll('store8', 'atomic.store8'), '(memory 1)'],
    [
      'half-precision floats',
      '(f32.store_f16 offset=2 %p (f32.const 1)) (f32.store_f16 %p (f32.const 2))',
      '(memory 1)',
    ],
    ['two memories', DESCENDING.replace('store8', 'store8 $n'), '(memory $m 1) (memory $n 1)'],
    [
      'a 64-bit memory',
      '(i32.store8 offset=4294967297 (i64.const 0) #1) (i32.store8 (i64.const 0) #1)',
      '(memory i64 1)',
    ],
    [
      'a value that is overwritten',
      DESCENDING.replace(') (i32.store8', ') (local.set $a %b) (i32.store8'),
      '(memory 1)',
    ],
  ])('nothing merges with %s', (_, body, declarations) => {
    expect(optimize(body, declarations).functions).toEqual([]);
  });
});

describe('the module', () => {
  test.each([
    ['(try (do (drop (call $g))) (catch_all))', 'it catches exceptions'],
    ['(block $out (try_table (catch_all $out) (drop (call $g))))', 'it catches exceptions'],
    ['(block $out (drop (br_on_null $out (ref.null any))))', expect.stringContaining('it branches')],
    [
      '(block $out (drop (ref.i31 (block (result i32) (br_if $out %a) #1))))',
      expect.stringContaining('it branches'),
    ],
  ])('a function with %s is listed and left alone', (code, reason) => {
    const { skipped, count } = optimize(code + checked('%t'));
    expect([skipped, count('if')]).toEqual([[{ name: 'f', reason }], 1]);
  });

  test('tuples, vectors and tail calls do not stop it', () => {
    const code = `${use('(tuple.extract 2 0 (tuple.make 2 (i32x4.extract_lane 0 (i32x4.splat (i32.eqz %t))) %x))')}
      ${checked('%t')} (return_call $f %p %a %b %x)`;
    expect(optimize(code).rules).toEqual({ 'decided-branch': 1, 'decided-comparison': 1 });
  });

  test('the report counts by function and rule', () => {
    const report = optimize(checked('%t') + DESCENDING);
    expect(report.functions).toEqual([
      { name: 'f', rules: { 'decided-branch': 1, 'merge-stores': 1 }, operationsRemoved: 8 },
    ]);
    expect(String(report)).toBe(
      'operations: 11 -> 3, functions changed: 1\n  decided-branch: 1\n  merge-stores: 1',
    );
  });

  test('an error leaves it as it was', () => {
    const module = moduleOf(DESCENDING);
    const before = module.emitText();
    const onProgress = () => {
      throw new Error('stop');
    };
    expect(() => optimizeModule(binaryen, module, { onProgress })).toThrow('stop');
    expect(module.emitText()).toBe(before);
  });

  test('wrong arguments are named', () => {
    const module = moduleOf('');
    expect(() => optimizeModule(module as never, binaryen as never)).toThrow(/^binaryen: expected/);
    expect(() => optimizeModule(binaryen, new Uint8Array() as never)).toThrow(/^module: expected/);
    expect(() => optimizeModule(binaryen, module, { onProgress: 1 as never })).toThrow(
      /^onProgress: expected/,
    );
  });
});

test.each([
  ['(local.set $t (i32.add %a #1)) (if (i32.lt_s %a %b) (then CHECK))', '(i32.gt_s %t %b)'],
  ['(if (i32.lt_u %a %b) (then (if (i32.le_u %b %p) (then CHECK))))', '(i32.ge_u %a %p)'],
  [
    '(if (i32.gt_s %b #0) (then (loop $next CHECK (br_if $next (i32.lt_s (local.tee $t (i32.add %t #1)) %b)))))',
    '(i32.lt_s %t #0)',
  ],
  [
    '(loop $next (if (i32.lt_s %t %b) (then CHECK (local.set $t (i32.add %t #1)) (br $next))))',
    '(i32.ge_u %t %b)',
  ],
])('in %s, the check %s cannot fail', (code, condition) => {
  expect(optimize(code.replace('CHECK', checked(condition))).count('unreachable')).toBe(0);
});

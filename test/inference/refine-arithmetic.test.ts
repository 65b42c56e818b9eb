import { describe, expect, test } from 'vitest';
import { boundsOf, typeOf } from './typing.js';

describe('a condition on a product, a quotient or a remainder', () => {
  test.each([
    ['(pi small (slt (mul small 3) 100))', '0..33'],
    ['(pi x (slt (mul.nsw x 3) 100))', '-715827882..33'],
    ['(pi x (slt (mul.nsw x -3) 100))', '-33..715827882'],
    ['(pi x (ult (mul.nuw x 3) 100))', '0..33'],
    ['(pi (sub 0 small) (sle (mul (sub 0 small) 3) -99))', '-1000..-33'],
    ['(pi length (ult (mul length 2) 100))', '0..49'],
    ['(pi x (slt (shl.nsw x 2) 100))', '-536870912..24'],
    ['(pi x (ult (shl.nuw x 2) 100))', '0..24'],
    ['(pi x (ult (udiv x 10) 5))', '0..49'],
    ['(pi x (slt (sdiv x 10) 5))', 'min..49'],
    ['(pi x (eq (sdiv x 10) 0))', '-9..9'],
    ['(let (i (phi i32 0 (add (pi i (slt (mul i 3) 1000)) 1))) i)', '0..334'],
  ])('%s: %s', (text, expected) => {
    expect(boundsOf(text)).toBe(expected);
  });

  test('gives the low bits of a dividend', () => {
    expect(typeOf('(and (pi x (eq (urem x 4) 1)) 3)')).toBe('i32 1');
    expect(typeOf('(and (pi x (eq (srem x 2) 0)) 1)')).toBe('i32 0');
  });

  test('says nothing of a factor if the product may wrap, or the other factor may be zero', () => {
    expect(boundsOf('(pi x (ult (mul x 3) 100))')).toBe('min..max');
    expect(boundsOf('(pi small (eq (mul small (and x 1)) 0))')).toBe('0..1000');
  });
});

describe('a condition on a float', () => {
  test.each([
    ['(pi f (fle (fadd f 0.5) 1))', 'f64 -Infinity..0.5000000000000002|-0'],
    ['(pi f (flt 5 (fsub f 1)))', 'f64 6..Infinity'],
    ['(pi f (flt 5 (fsub 1 f)))', 'f64 -Infinity..-4'],
    ['(pi f (flt (fadd f number) 1))', 'f64 notnan'],
    ['(pi f (fle 3 (ffloor f)))', 'f64 3..Infinity'],
    ['(pi f (fle (fceil f) -3))', 'f64 -Infinity..-3'],
    ['(pi f (fle 0 (ffloor f)))', 'f64 0..Infinity|-0'],
    ['(pi f (fle (fceil f) 0))', 'f64 -Infinity..0|-0'],
    ['(pi f (feq (fadd f -Infinity) -Infinity))', 'f64 notnan'],
    ['(pi f (feq (ftrunc f) 0))', 'f64 -1..1|-0'],
    ['(pi length (flt (sitofp f64 length) 9.5))', 'i32 0..9'],
    ['(pi x (fle (uitofp f32 x) 100))', 'i32 0..100'],
    ['(pi small (fle 9.5 (sitofp f64 small)))', 'i32 10..1000'],
    ['(let (i (phi f64 0 (fadd (pi i (flt (fadd i 1) 100)) 1))) i)', 'f64 integers 0..99'],
  ])('%s: %s', (text, expected) => {
    expect(typeOf(text)).toBe(expected);
  });

  test('keeps the operands that round to the bound', () => {
    expect(typeOf('(pi f (fle (fadd f 1e17) 1e17))')).toBe('f64 -Infinity..16|-0');
    expect(boundsOf('(pi length (fle (sitofp f32 length) 16777216))')).toBe('0..max');
    expect(boundsOf('(pi length (fle 33554432 (sitofp f32 length)))')).toBe('0..max');
    expect(typeOf('(pi f (feq (fadd f 1e308) Infinity))')).toBe('f64 7.976931348623157e+307..Infinity');
  });
});

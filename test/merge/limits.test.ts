import { AccessMerger, type Expression, type MergeTarget, type Step, TypeInference } from 'latticework';
import { describe, expect, test } from 'vitest';
import { ArrayGraph } from '../support/array-graph.js';
import { Host, NATIVE, upTo } from './host.js';

describe('mistakes', () => {
  const host = new Host();
  const store = host.store(0, 1, 'y');

  test.each<[object, string]>([
    [{ byteOrder: 'LE' }, "target.byteOrder: expected one of 'little', 'big', got 'LE'"],
    [{ valueKinds: undefined }, 'target.valueKinds: expected an array that is not empty, got undefined'],
    [{ valueKinds: ['i32'], sizes: [8] }, 'target.sizes: expected only 4, 2, 1, got 8'],
    [{ pageSize: 1000 }, 'target.pageSize: expected a power of two, got 1000'],
    [{ unaligned: 'no' }, "target.unaligned: expected a boolean, got 'no'"],
  ])('in the target: %o', (target, message) => {
    expect(() => new AccessMerger(host, { ...NATIVE, ...target } as MergeTarget)).toThrow(message);
  });

  test('in the parser', () => {
    expect(() => new AccessMerger(host, NATIVE, new TypeInference(host) as never)).toThrow(
      'pointers: expected a MemPointerParser, got an object',
    );
  });

  test.each<[object, string]>([
    [{ kind: 'call' }, "run[1].kind: expected one of 'store', 'load', 'use', 'exit', 'barrier', got 'call'"],
    [{ ...store, value: undefined }, 'run[1].value: expected a node, got undefined'],
    [{ ...store, mayTrap: 0 }, 'run[1].mayTrap: expected a boolean, got 0'],
    [{ ...store, alignment: 3 }, 'run[1].alignment: expected a power of two, got 3'],
    [{ ...store, size: 0 }, 'run[1].size: expected a positive number of bytes, got 0'],
    [{ ...store, offset: -1 }, 'run[1].offset: expected an unsigned number of bytes, got -1'],
    [
      { ...store, kind: 'load' },
      'run[1].value: expected a new opaque node, got one that is used before it is loaded',
    ],
  ])('in a step: %#', (step, message) => {
    expect(() => host.plan([store, step as Step<Expression>])).toThrow(message);
  });
});

describe('on integer handles', () => {
  /** Stores the two low bytes of the value. */
  const pairOf = (graph: ArrayGraph, value: number): Step<number>[] => {
    const address = graph.addVariable('i32');
    const high = graph.add('lshr', 'i32', [value, graph.addConstant('i32', 8)]);
    return [value, high].map((byte, offset) => ({
      kind: 'store',
      address,
      offset,
      size: 1,
      value: byte,
      mayTrap: false,
    }));
  };
  const target: MergeTarget = { ...NATIVE, valueKinds: ['i32'] };

  test('a value may be node 0, and an adapter that throws does no harm', () => {
    for (let call = 1, isDone = false; !isDone; call++) {
      const graph = new ArrayGraph();
      const run = pairOf(graph, graph.addVariable('i32'));
      const merger = new AccessMerger(graph, target);
      graph.failingCall = call;
      try {
        merger.plan(run);
        isDone = true;
      } catch (error) {
        expect(String(error)).toContain('the adapter failed');
      }
      graph.failingCall = undefined;
      expect(merger.plan(run).merges[0]?.access.value).toBe(0);
    }
  });

  test('an edited address is read again once it is invalidated', () => {
    const graph = new ArrayGraph();
    const [pointer, distance] = [graph.addVariable('i32'), graph.addConstant('i32', 1)];
    const run = [pointer, graph.add('add', 'i32', [pointer, distance])].map(
      (address): Step<number> => ({
        kind: 'store',
        address,
        size: 1,
        value: graph.addConstant('i32', 0),
        mayTrap: false,
      }),
    );
    const merger = new AccessMerger(graph, target);
    expect(merger.plan(run).merges).toHaveLength(1);
    graph.at(distance).constant = 2;
    merger.pointers.inference.invalidate(distance);
    expect(merger.plan(run).merges).toEqual([]);
  });

  test('a value may be 100,000 deep, with sharing that doubles at each level', () => {
    const graph = new ArrayGraph();
    const value = upTo(100_000).reduce(
      (below) => graph.add('or', 'i32', [below, below]),
      graph.addVariable('i32'),
    );
    expect(new AccessMerger(graph, target).plan(pairOf(graph, value)).merges[0]?.access.value).toBe(value);
    expect(graph.calls).toBeLessThan(2000);
  });

  test('a cycle without a phi is an error', () => {
    const graph = new ArrayGraph();
    const run = pairOf(graph, graph.add('copy', 'i32', [0]));
    expect(() => new AccessMerger(graph, target).plan(run)).toThrow(
      'expected every cycle to pass through a phi',
    );
  });
});

describe('long runs', () => {
  test('merge throughout', () => {
    const host = new Host();
    const zero = host.store(0, 1, '0:i8');
    const { merges } = host.plan(upTo(40_000).map((offset) => ({ ...zero, offset })));
    expect(merges).toHaveLength(5000);
  });

  test('combine every pair of loads in a deep sum', () => {
    const host = new Host();
    const loads = upTo(400).map((at) => host.load(at, 1, `b${at}`));
    const sum = upTo(200).reduce((text, k) => `(add ${text} (or b${2 * k} (shl b${2 * k + 1} 8)))`, 'y');
    expect(host.plan([...loads, host.use(sum)]).merges).toHaveLength(200);
  });

  test('have a window of 128 steps', () => {
    const host = new Host();
    const apart = (steps: number) =>
      host.plan([
        ...host.bytes('y', [0]),
        ...upTo(steps - 1).map(() => host.use('z')),
        ...host.bytes('y', [1]),
      ]);
    expect([apart(128).merges.length, apart(129).merges.length]).toEqual([1, 0]);
  });
});

import type { Kind, MergeBuilder, Op } from 'latticework';
import { ArrayGraph } from '../support/array-graph.js';
import { widthOf } from '../support/values.js';

/** The host of generated runs: integer handles, not hash-consed. */
export class HandleHost extends ArrayGraph implements MergeBuilder<number> {
  makeLoad(kind: Kind): number {
    return this.addVariable(kind);
  }

  integer(kind: Kind, value: bigint): number {
    return this.addConstant(kind, BigInt.asIntN(widthOf(kind), value));
  }

  withConstant(op: Op, node: number, value: bigint): number {
    const kind = this.kind(node);
    return this.add(op, op === 'ult' ? 'i1' : kind, [node, this.integer(kind, value)]);
  }

  convert(node: number, kind: Kind, isSigned: boolean): number {
    const growth = widthOf(kind) - widthOf(this.kind(node));
    return growth === 0 ? node : this.add(growth < 0 ? 'trunc' : isSigned ? 'sext' : 'zext', kind, [node]);
  }
}

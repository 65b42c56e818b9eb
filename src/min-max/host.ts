import type { GraphBuilder } from '../graph/graph.js';
import type { Op } from '../graph/op.js';
import type { TypeInference } from '../inference/index.js';
import type { Kind, Signedness } from '../internal/kind.js';
import { LinearAnalysis } from '../linear/index.js';
import type { Type } from '../type/type.js';

/** What the rewriting asks of a host and of the analyses on its graph. */
export class Host<N = unknown> {
  readonly conditionKind: Kind;
  private assumes: boolean | undefined;
  private analysis: LinearAnalysis<N> | undefined;

  constructor(
    private readonly builder: GraphBuilder<N>,
    private readonly inference: TypeInference<N>,
  ) {
    this.conditionKind = builder.conditionKind ?? 'i1';
  }

  /** Whether the inference is a view that assumes comparisons, which may relate any two values. */
  get hasAssumptions(): boolean {
    this.assumes ??= !this.inference.comparisonsAssumed()[Symbol.iterator]().next().done;
    return this.assumes;
  }

  private get linear(): LinearAnalysis<N> {
    this.analysis ??= new LinearAnalysis(this.builder, this.inference);
    return this.analysis;
  }

  supports(op: Op, kind: Kind): boolean {
    return this.builder.supports(op, kind);
  }

  typeOf(node: N): Type {
    return this.inference.typeOf(node);
  }

  /** Whether `linear` proves the comparison. */
  proves(op: 'slt' | 'sle' | 'ult' | 'ule', a: N, b: N): boolean {
    return this.linear.decide(op, a, b) === true;
  }

  /** Whether `linear` proves that the operation would not wrap. */
  cannotWrap(op: 'add' | 'sub' | 'mul', a: N, b: N, signedness: Signedness): boolean {
    return this.linear.cannotWrap(op, a, b, signedness);
  }
}

import type { Graph } from '../graph/graph.js';
import { GraphError } from '../graph/graph-error.js';
import { checkInference } from '../inference/check-inference.js';
import { TypeInference } from '../inference/type-inference.js';
import { checkFields, mistake } from '../internal/arguments.js';
import { isIntKind } from '../internal/width.js';
import { SumSolver } from '../linear/solver.js';
import type { Access } from './access.js';
import { Address, type AddressContext } from './address.js';
import { groupByForm } from './grouping.js';
import { addressOf, MemPointer } from './mem-pointer.js';
import type { MemPointerOptions } from './options.js';
import { ShapeCache } from './shape.js';

/** Reads addresses as linear forms, which then answer how two accesses alias. */
export class MemPointerParser<N> {
  /** @internal */
  readonly context: AddressContext<N>;

  /** Pass an inference to share it with other analyses, or a scoped view to use its assumptions. */
  constructor(
    private readonly graph: Graph<N>,
    /** The inference whose types it uses. Invalidate it after an edit. */
    readonly inference: TypeInference<N> = new TypeInference(graph),
    options: MemPointerOptions<N> = {},
  ) {
    checkFields(options, ['areDistinct', 'referenceAlignment'], 'options');
    const { areDistinct, referenceAlignment = 1 } = options;
    if (!Number.isInteger(Math.log2(referenceAlignment)) || referenceAlignment < 1) {
      throw new RangeError(mistake('referenceAlignment', 'a power of two', referenceAlignment));
    }
    this.context = {
      inference: checkInference(graph, inference),
      solver: new SumSolver(inference),
      shapes: new ShapeCache(),
      areDistinct,
      referenceAlignment,
    };
  }

  /** The pointer of an access. */
  parse(access: Access<N>): MemPointer<N> {
    if (access?.address === undefined) throw new TypeError(mistake('access', '{ address, size }', access));
    const term = this.inference.termOf(access.address);
    if (term.kind === 'ref' || isIntKind(term.kind))
      return new MemPointer(new Address(this.context, access, term));
    throw new GraphError(
      this.graph,
      access.address,
      `expected an integer or a reference as address, got ${term.kind}`,
    );
  }

  /**
   * Splits pointers into groups in which the first has a `distanceTo` each other member, in about linear
   * time. Pointers with equal summands share a group. Groups and their members keep the order given.
   */
  group(pointers: readonly MemPointer<N>[]): MemPointer<N>[][] {
    const own = pointers.map((pointer) => this.addressOf(pointer));
    const groups = groupByForm(own);
    return groups.map((group) => group.map((index) => pointers[index] as MemPointer<N>));
  }

  /** @internal */
  addressOf(pointer: MemPointer<N>): Address<N> {
    return addressOf(pointer).in(this.context);
  }
}

/** Throws unless the argument of this name is a parser. */
export function checkParser<N>(parser: MemPointerParser<N>, name: string): void {
  if (typeof parser?.group !== 'function') throw new TypeError(mistake(name, 'a MemPointerParser', parser));
}

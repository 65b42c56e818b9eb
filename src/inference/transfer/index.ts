import type { NoWrap } from '../../graph/graph.js';
import { problemWith, type Signature, signatureNamed } from '../../graph/signature.js';
import { checkChoice, mistake } from '../../internal/arguments.js';
import type { Kind } from '../../internal/kind.js';
import { isKind } from '../../internal/width.js';
import type { Type } from '../../type/type.js';
import { type TransferOp, transferUnchecked } from './dispatch.js';

export { type TransferOp, transferOperands, transferUnchecked } from './dispatch.js';

/**
 * The type of an operation's result, given the types of its inputs. No graph is needed.
 *
 * It is sound: it holds the result of every evaluation that completes, and may be `EMPTY` if none does.
 * It is monotone: smaller inputs never give a larger result.
 *
 * @param op - Any operation but `const`, `opaque` and `pi`.
 * @param kind - The kind of the result.
 * @param inputs - One type for each input. `EMPTY` fits any input; `ANY` stands for an unknown reference.
 * @param noWrap - A promise that an `add`, `sub`, `mul` or `shl` does not wrap. Other operations ignore it.
 * @throws TypeError if the inputs do not suit the operation.
 */
export function transfer(op: TransferOp, kind: Kind, inputs: readonly Type[], noWrap?: NoWrap): Type {
  const signature = signatureNamed(op);
  if (signature === undefined || !isTransferOp(op)) {
    throw new TypeError(mistake('op', "an operation other than 'const', 'opaque' and 'pi'", op));
  }
  if (!isKind(kind)) throw new TypeError(mistake('kind', 'a known kind', kind));
  if (noWrap !== undefined) checkChoice(noWrap, ['signed', 'unsigned', 'both'], 'noWrap');
  checkInputs(signature, kind, inputs);
  return transferUnchecked(op, kind, inputs, noWrap);
}

function isTransferOp(op: string): boolean {
  return op !== 'const' && op !== 'opaque' && op !== 'pi';
}

function checkInputs(signature: Signature, kind: Kind, inputs: readonly Type[]): void {
  if (!Array.isArray(inputs)) throw new TypeError(mistake('inputs', 'an array of types', inputs));
  const odd = inputs.findIndex(isNotType);
  if (odd >= 0) throw new TypeError(mistake(`input ${odd}`, 'a Type', inputs[odd]));
  const problem = problemWith(signature, kind, inputs) && problemWithStandIns(signature, kind, inputs);
  if (problem !== undefined) throw new TypeError(problem);
}

function isNotType(input: Type): boolean {
  return typeof input?.isEmpty !== 'boolean';
}

/** What is still wrong once the types that do not name the kind of their node are given one that suits. */
function problemWithStandIns(signature: Signature, kind: Kind, inputs: readonly Type[]): string | undefined {
  const { op, arity } = signature;
  const passesInputOn = op === 'phi' || op === 'select' || op === 'copy';
  // Any other operation gives EMPTY for an empty input, without a look at the rest.
  const givesEmpty = !passesInputOn && inputs.some((input) => input.isEmpty);
  if (givesEmpty && inputs.length === arity) return undefined;
  const takesReferences = kind === 'ref' || op === 'eq' || op === 'ne' || op === 'offset';
  const standIns = inputs.map((input, index) => {
    if (op === 'select' && index === 0) return input.isEmpty ? { kind: 'i1' } : input;
    if (input.isEmpty || kind === 'other') return { kind };
    return input.kind === 'any' && takesReferences ? { kind: 'ref' } : input;
  });
  return problemWith(signature, kind, standIns);
}

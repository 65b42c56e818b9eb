import { hold, isCounted, replaceIfCheaper } from './cost.js';
import type { Factory } from './factory.js';
import { CHAIN } from './lattice/chain.js';
import { LATTICE } from './lattice/minimise.js';
import { BEYOND_LATTICE, STAGES, type Stage } from './rule-list.js';
import { matchRules } from './rules/match.js';
import type { Procedure } from './rules/procedure.js';
import type { RuleSet } from './rules/program.js';
import { survey } from './survey.js';
import { Role, type Term } from './terms/term.js';

/** A round rewrites every term, operands first. One more is needed only for what a rule has just made. */
const MAX_ROUNDS = 32;

/** Applies rules to a graph of terms. Every step lowers the cost, so any order of steps ends. */
export class Rewriter {
  /** The names of the rules applied, in order. */
  readonly trace: string[] = [];
  /** The term being rewritten, and the number of its holders that a replacement takes over. */
  private current!: Term;
  private users = 1;

  constructor(private readonly factory: Factory) {}

  /** The root after rewriting until no rule applies, or the root itself if that saved no operation. */
  simplify(root: Term): Term {
    let terms = survey(root, this.factory.pool);
    const before = countOperations(terms);
    let result = root;
    // The first round only minimises whole min/max terms, which saves work on their parts.
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const image = this.round(terms, round === 0);
      if (image === result && round > 0) break;
      if (image.inputs.length === 0) return image;
      if (image !== result) terms = survey(image, this.factory.pool);
      result = image;
    }
    return countOperations(terms) < before ? result : root;
  }

  /** The root after one step of the first rule that applies to it. */
  step(root: Term, stages: readonly Stage[]): Term {
    hold(root, 1);
    this.current = root;
    this.factory.origin = root.node;
    this.tryStages(stages);
    return this.current;
  }

  // Holders are counted on the rewritten graph. The image of a term holds one for each of its users that
  // is still to come, so the counts are those of a whole graph at every step.
  private round(terms: readonly Term[], isFirst: boolean): Term {
    for (const term of terms) {
      this.factory.origin = term.node ?? term.origin;
      this.current = this.withImages(term);
      this.users = term.users;
      hold(this.current, term.users);
      for (const input of term.inputs) hold(input.image, -1);
      if (term.inputs.length > 0 && !term.isFrozen && term.role !== Role.scaffolding) {
        if (isFirst) this.minimiseWhole(term);
        else this.improve(term);
      }
      term.image = this.current;
    }
    hold(this.current, -1);
    return this.current;
  }

  private withImages(term: Term): Term {
    if (term.inputs.every(isOwnImage)) return term;
    // Only a pi that is scaffolding ever has a changed operand.
    if (term.op === 'pi') return term.left.image;
    this.factory.takeFolds();
    const rebuilt = this.factory.rebuild(term, term.inputs.map(imageOf));
    this.traceFolds();
    return rebuilt;
  }

  private improve(term: Term): void {
    let isChanging = true;
    while (isChanging && this.current.inputs.length > 0) {
      isChanging = this.current.isMinimal ? this.tryStage(BEYOND_LATTICE) : this.tryStages(STAGES);
    }
    this.tryChain(term);
  }

  private minimiseWhole(term: Term): void {
    if (this.current.extremum === undefined) return;
    if (term.role === Role.top && isDeep(this.current)) this.tryProcedure(LATTICE);
    this.tryChain(term);
  }

  // Walking a run from each of its links would take quadratic time. Roles say which term is the top of
  // one, but those of a changed term are known only in the next round.
  private tryChain(term: Term): void {
    if (this.current === term && term.role !== Role.link) this.tryProcedure(CHAIN);
  }

  private tryStages(stages: readonly Stage[]): boolean {
    return stages.some((stage) => this.tryStage(stage));
  }

  private tryStage({ patterns, procedures }: Stage): boolean {
    return this.tryPatterns(patterns) || procedures.some((procedure) => this.tryProcedure(procedure));
  }

  private tryPatterns(patterns: RuleSet): boolean {
    return matchRules(patterns, this.current, this.factory, (match) => {
      this.factory.takeFolds();
      return this.take(match.replacement(), match.program.name);
    });
  }

  private tryProcedure({ name, run }: Procedure): boolean {
    this.factory.takeFolds();
    return run(this.current, this.factory, (candidate) => this.take(candidate, name));
  }

  private take(candidate: Term | undefined, rule: string): boolean {
    if (candidate === undefined || !replaceIfCheaper(this.current, candidate, this.users)) return false;
    this.current = candidate;
    this.trace.push(rule);
    this.traceFolds();
    return true;
  }

  private traceFolds(): void {
    for (const fold of this.factory.takeFolds()) this.trace.push(fold);
  }
}

function countOperations(terms: readonly Term[]): number {
  let count = 0;
  for (const term of terms) if (isCounted(term)) count++;
  return count;
}

/** Whether there is more to the term than the two operations that the named identities cover. */
function isDeep({ left, right }: Term): boolean {
  if (left.extremum && right.extremum) return true;
  const inner = left.extremum ? left : right;
  return inner.left.extremum !== undefined || inner.right.extremum !== undefined;
}

function imageOf(term: Term): Term {
  return term.image;
}

function isOwnImage(term: Term): boolean {
  return term.image === term;
}

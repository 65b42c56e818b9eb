import type { Term } from './term.js';

/**
 * Finds the strongly connected components at and below a term, inputs first, by the path-based search.
 *
 * It passes over current terms. `read` must give a term its inputs, and `close` make a component current.
 */
export function closeComponents<N>(
  root: Term<N>,
  read: (term: Term<N>) => void,
  close: (members: readonly Term<N>[]) => void,
): void {
  // The terms from the root to the one in hand, and how many inputs of each have been followed.
  const path: Term<N>[] = [];
  const followed: number[] = [];
  // The terms whose component is not complete, their indices by id, and those at which one may yet begin.
  const open: Term<N>[] = [];
  const openAt: (number | undefined)[] = [];
  const starts: number[] = [];

  const enter = (term: Term<N>): void => {
    read(term);
    openAt[term.id] = open.length;
    starts.push(open.length);
    open.push(term);
    path.push(term);
    followed.push(0);
  };

  enter(root);
  while (path.length > 0) {
    const top = path.length - 1;
    const term = path[top] as Term<N>;
    const index = (followed[top] as number)++;
    if (index === term.inputs.length) {
      path.pop();
      followed.pop();
      if (starts[starts.length - 1] === openAt[term.id]) close(open.splice(starts.pop() as number));
      continue;
    }
    const input = term.input(index);
    if (input.state === 'current') continue;
    const at = openAt[input.id];
    if (at === undefined) enter(input);
    else while ((starts[starts.length - 1] as number) > at) starts.pop();
  }
}

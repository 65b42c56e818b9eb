// Fuzzes the text notation. Usage: npm run sweep -- notation [graphs]

import { checkRoundTrip, checkText, mutate, randomGraph } from '../expression/fuzz.js';
import { Random } from '../support/random.js';

const counts = { printed: 0, read: 0, refused: 0 };
for (let seed = 0; seed < Number(process.argv[2] ?? 1000); seed++) {
  const random = new Random(seed);
  const { graph, nodes } = randomGraph(random);
  for (const node of nodes) {
    checkRoundTrip(graph, node);
    counts.printed++;
    for (let edit = 0; edit < 4; edit++) counts[checkText(mutate(random, graph.print(node)))]++;
  }
}
console.log(`${counts.printed} nodes printed and read back`);
console.log(`${counts.read} edited texts read, ${counts.refused} refused with a located error`);

import { readdirSync } from 'node:fs';

const sweeps = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith('.ts') && file !== 'run.ts')
  .map((file) => file.replace(/\.ts$/, ''));

// Taking the name out leaves the sweep its own arguments, from process.argv[2] on.
const [name] = process.argv.splice(2, 1);
if (name !== undefined && sweeps.includes(name)) {
  await import(`./${name}.js`);
} else {
  console.error(`usage: npm run sweep -- <${sweeps.join(' | ')}>`);
  process.exitCode = 2;
}

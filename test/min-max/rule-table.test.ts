import { type MinMaxRule, minMaxRules, type PatternRule } from 'latticework';
import { expect, test } from 'vitest';

const code = (text: string) => `\`${text}\``;

function conditionsOf({ when = [], whenIn = {}, operators }: PatternRule): string {
  const parts = [
    operators && `${code('op')} is one of ${operators.map(code).join(', ')}`,
    when.map(code).join(', '),
    ...Object.entries(whenIn).map(([order, conditions]) => `if ${order}, ${conditions.map(code).join(', ')}`),
  ];
  return parts.filter(Boolean).join('; ');
}

function ordersOf({ orders, pattern, ...rule }: PatternRule): string {
  const hasDual = rule.hasDual !== false;
  const isOrdered = /\((min|max|ext) /.test(pattern) || hasDual;
  const names = orders.length === 4 ? 'all' : orders.join(', ');
  const short = names.replace('signed, unsigned', 'integers').replace('propagating, ignoring', 'floats');
  if (!isOrdered) return short.replace('signed', 'integers').replace('propagating', 'floats');
  return hasDual ? short : `${short}; no dual`;
}

function rowOf(rule: MinMaxRule): string {
  const cells =
    'pattern' in rule
      ? [`${code(rule.pattern)} → ${code(rule.replacement)}`, conditionsOf(rule), ordersOf(rule)]
      : [rule.summary, '', ''];
  return `| ${[code(rule.name), ...cells].join(' | ')} |`;
}

const INTRODUCTION = `# Min/max rules

Generated from the rules by \`npx vitest run test/min-max/rule-table --update\`.
[The min/max page](min-max.md#rules) explains the notation.

| Name | Rewrite | Where | Orders |
|---|---|---|---|`;

test('the table of rules in the docs is current', async () => {
  const table = [INTRODUCTION, ...minMaxRules().map(rowOf), ''].join('\n');
  await expect(table).toMatchFileSnapshot('../../docs/min-max-rules.md');
});

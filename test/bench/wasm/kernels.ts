// AssemblyScript kernels. Each `run` repeats its work and returns a checksum.

const repeated = (body: string) => `
  export function run(times: i32): i32 {
    let sum = 0;
    for (let round = 0; round < times; round++) { ${body} }
    return sum;
  }`;

const BUFFER = 'const buffer = memory.data(8192);';

// Aligned bytes lie in one page and trap together, so those writers merge without a promise.
const writer = (stores: string, step = 1) => `${BUFFER}
  function fill(from: usize, to: usize, v: u32): void { for (let p = from; p < to; p += 4, v += 0x01020305) { ${stores} } }
  ${repeated(`fill(buffer + (round & 1) * ${step}, buffer + 4096, round); sum += load<i32>(buffer + 40);`)}`;

const numbers = (name: string, type: string) => `
  const ${name} = new ${type}(1024);
  for (let i = 0; i < 1024; i++) ${name}[i] = (i * 0x1e3779b1) >> 22;`;

export const KERNELS: Record<string, string> = {
  'little-endian writer': writer(
    'store<u8>(p, v); store<u8>(p, v >> 8, 1); store<u8>(p, v >> 16, 2); store<u8>(p, v >> 24, 3);',
  ),
  'little-endian writer, aligned': writer(
    'store<u8>(p, v); store<u8>(p, v >> 8, 1); store<u8>(p, v >> 16, 2); store<u8>(p, v >> 24, 3);',
    4,
  ),
  'little-endian writer, last byte first': writer(
    'store<u8>(p, v >> 24, 3); store<u8>(p, v >> 16, 2); store<u8>(p, v >> 8, 1); store<u8>(p, v);',
  ),
  'big-endian writer': writer(
    'store<u8>(p, v >> 24); store<u8>(p, v >> 16, 1); store<u8>(p, v >> 8, 2); store<u8>(p, v, 3);',
  ),
  'constant writer': writer(
    'store<u8>(p, 0x89); store<u8>(p, 0x50, 1); store<u8>(p, 0x4e, 2); store<u8>(p, 0x47, 3);',
  ),
  'little-endian reader': `${BUFFER} ${repeated(`
    store<i32>(buffer + 9, round);
    for (let p = buffer; p < buffer + 4096; p += 4) {
      sum += <i32>load<u8>(p) | <i32>load<u8>(p, 1) << 8 | <i32>load<u8>(p, 2) << 16 | <i32>load<u8>(p, 3) << 24;
    }`)}`,
  'big-endian reader': `${BUFFER} ${repeated(`
    store<i32>(buffer + 9, round);
    for (let p = buffer; p < buffer + 4096; p += 4) {
      sum += <i32>load<u8>(p) << 24 | <i32>load<u8>(p, 1) << 16 | <i32>load<u8>(p, 2) << 8 | <i32>load<u8>(p, 3);
    }`)}`,
  'doubled clamp': `${numbers('a', 'StaticArray<i32>')}
    ${repeated('for (let i = 0; i < 1024; i++) sum += min(max(min(max(unchecked(a[i]), 0), 255), 0), 255);')}`,
  'array sum': `${numbers('a', 'Array<i32>')} ${repeated('for (let i = 0; i < a.length; i++) sum += a[i];')}`,
  'typed array sum': `${numbers('a', 'Int32Array')} ${repeated('for (let i = 0; i < a.length; i++) sum += a[i];')}`,
  'big-number addition': `${numbers('a', 'StaticArray<u32>')} ${numbers('b', 'StaticArray<u32>')} ${repeated(`
    let carry: u64 = 0;
    for (let i = 0; i < a.length; i++) {
      const total = <u64>unchecked(a[i]) + <u64>unchecked(b[i]) + carry;
      unchecked(a[i] = <u32>total);
      carry = min(total >> 32, 1);
    }
    sum += <i32>carry + a[7];`)}`,
};

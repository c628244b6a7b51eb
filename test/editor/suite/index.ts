import Mocha from 'mocha';

export async function run() {
  const mocha = new Mocha({ timeout: 120_000, color: false });
  mocha.suite.emit('pre-require', globalThis, 'suite', mocha);
  await import('./extension');
  const failures = await new Promise((resolve) => mocha.run(resolve));
  if (failures) throw new Error(`${failures} tests failed.`);
}

// npm run bench:real -- [DIR] [--paths N] [--seed N] [--details]
import { parseArgs } from 'node:util';
import { benchPublicColumns } from './public-columns';
import { benchSimulated } from './simulated';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    paths: { type: 'string', default: '200' },
    seed: { type: 'string', default: '9000000' },
    details: { type: 'boolean', default: false },
  },
});
for (const folder of positionals) benchPublicColumns(folder);
if (Number(values.paths) > 0) benchSimulated(Number(values.seed), Number(values.paths), values.details);

// node read-column.cjs FILE: times a file's way to the estimator, for the column x0.
import { diskFile } from '../../../server/files/disk-file';
import { openSources } from '../../../server/files/open-sources';
import { readTable } from '../../../server/table/read';
import { seriesOf } from '../../../server/table/series-of';

const choose = () => ['x0'];
const start = performance.now();
void openSources([diskFile(process.argv[2])], {}, () => {}, choose).then((sources) => {
  const { values } = seriesOf(readTable(sources, {}, choose), 'x0');
  console.log(JSON.stringify({ seconds: (performance.now() - start) / 1000, result: values.at(-1) }));
});

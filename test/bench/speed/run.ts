// npm run bench -- [PATTERN]. Linux only. PYTHON and ARCH_PYTHON name the peers' interpreters.
import { hardware } from '../print';
import { benchFeatures } from './features';
import { benchInMemory } from './in-memory';
import { benchLibrary } from './library';
import { benchParquet } from './parquet';
import { benchWholeProcesses } from './whole-processes';

console.log(hardware());
benchWholeProcesses();
benchParquet();
benchInMemory();
benchFeatures();
benchLibrary();

import { isMainThread, parentPort, workerData } from 'node:worker_threads';
import { analyseShare } from './column-threads';
import { runProgram } from './program';

// Threads start from this file too, so that they share its code cache.
if (isMainThread) runProgram();
else void analyseShare(workerData, (overview) => parentPort!.postMessage(overview));

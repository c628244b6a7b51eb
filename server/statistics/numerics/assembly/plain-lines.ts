// AssemblyScript: parses lines of delimited text or JSON in bulk. Values of type usize are offsets into the memory.
export { leftoverCount, prepare, scannedTo } from './plain-lines/cells';
export { scanDelimited } from './plain-lines/delimited';
export { scanJson } from './plain-lines/json';

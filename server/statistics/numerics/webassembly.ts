// Node has this global, but its types come only with the browser's library.
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: unknown };
  Memory: new (pages: { initial: number }) => Memory;
};

const PAGE = 65_536;
const ALIGNMENT = 64;
/** The build gives each module one of these for its constants. */
const RESERVED_PAGES = 16;
/**
 * Once a memory has grown, V8 checks at each use of any typed array that it is still attached, which slows all other
 * code. So each starts out large enough for most work. Together they stay under the 64 MiB that set off a full collection.
 */
const INITIAL_PAGES = { outermost: 512, nested: 128 };
/** A memory cannot shrink, so one that has grown beyond this is let go. */
const MOST_KEPT_BYTES = 2 ** 27;

interface Memory {
  buffer: ArrayBuffer;
  grow(pages: number): number;
}

export interface Workspace<Exports> {
  exports: Exports;
  /** Zeroed room in the module's memory. Pass its `byteOffset` to the module. */
  allocate<T>(
    type: { new (buffer: ArrayBuffer, offset: number, length: number): T; BYTES_PER_ELEMENT: number },
    length: number,
  ): T;
}

/** Lends the module's memory to `work`. What it allocates is void once it returns, so results are copied out. */
export type WithWorkspace<Exports> = <T>(bytes: number, work: (workspace: Workspace<Exports>) => T) => T;

/**
 * Each memory reserves 10 GiB of address space, and desktop VS Code has room for about 125. So all modules share
 * one a thread. Only a call within a call takes another, since growing a memory voids the arrays in it.
 */
const memories: (Memory | undefined)[] = [];
let lent = 0;

function memoryWith(bytes: number): Memory {
  const memory =
    memories[lent] ?? new WebAssembly.Memory({ initial: INITIAL_PAGES[lent ? 'nested' : 'outermost'] });
  const lacking = (RESERVED_PAGES + 1) * PAGE + bytes - memory.buffer.byteLength;
  if (lacking > 0) memory.grow(Math.ceil(lacking / PAGE));
  memories[lent] = memory.buffer.byteLength > MOST_KEPT_BYTES ? undefined : memory;
  return memory;
}

function decoded(base64: string): Uint8Array {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

export function workspaceOf<Exports>(base64: string): WithWorkspace<Exports> {
  let module: object | undefined;
  const instances = new WeakMap<Memory, Exports>();

  return (bytes, work) => {
    const memory = memoryWith(bytes);
    module ??= new WebAssembly.Module(decoded(base64));
    if (!instances.has(memory))
      instances.set(memory, new WebAssembly.Instance(module, { env: { memory } }).exports as Exports);
    const exports = instances.get(memory)!;
    const { buffer } = memory;
    let next = RESERVED_PAGES * PAGE;
    lent++;
    try {
      return work({
        exports,
        allocate(type, length) {
          const offset = next;
          next += ALIGNMENT * Math.ceil((length * type.BYTES_PER_ELEMENT) / ALIGNMENT);
          new Uint8Array(buffer, offset, next - offset).fill(0);
          return new type(buffer, offset, length);
        },
      });
    } finally {
      lent--;
    }
  };
}

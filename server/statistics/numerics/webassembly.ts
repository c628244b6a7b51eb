// Node has this global, but its types come only with the browser's library.
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: unknown };
};

const PAGE = 65_536;
const ALIGNMENT = 64;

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

/** One instance serves the whole thread: each reserves 10 GiB of address space, and desktop VS Code has room for about 125. */
export function workspaceOf<Exports>(base64: string): WithWorkspace<Exports> {
  let instance: { exports: Exports & { memory: Memory }; origin: number } | undefined;
  let lent = false;
  const instantiate = (): NonNullable<typeof instance> => {
    const module = new WebAssembly.Module(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)));
    const exports = new WebAssembly.Instance(module).exports as Exports & { memory: Memory };
    return { exports, origin: exports.memory.buffer.byteLength };
  };

  return (bytes, work) => {
    if (lent) throw new Error('The workspace is in use, and growing it would void its arrays.');
    instance ??= instantiate();
    const { exports, origin } = instance;
    const lacking = origin + bytes + PAGE - exports.memory.buffer.byteLength;
    if (lacking > 0) exports.memory.grow(Math.ceil(lacking / PAGE));
    const { buffer } = exports.memory;
    let next = origin;
    lent = true;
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
      lent = false;
    }
  };
}

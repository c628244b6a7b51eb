/** An empty name becomes "column 3", and a repeated one "name (2)". Earlier names never depend on later ones. */
export function uniqueNamer(): (given: string, place: number) => string {
  const taken = new Set<string>();
  const repeats = new Map<string, number>();
  return (given, place) => {
    const base = given || `column ${place + 1}`;
    let name = base;
    while (taken.has(name)) {
      const copy = (repeats.get(base) ?? 1) + 1;
      repeats.set(base, copy);
      name = `${base} (${copy})`;
    }
    taken.add(name);
    return name;
  };
}

export const uniqueNames = (names: string[]): string[] => names.map(uniqueNamer());

import { chosenIn, definitionsOf, type Group, type PanelChoices } from './choices';
import type { Problem } from './reports/notes';

/** A way out of a problem that leaves every other choice as it is. A null value clears its option. */
export interface Undo {
  label: string;
  changes: { group: Group; key: string; value: unknown }[];
}

/**
 * `groups` are those that the failed job depends on, and `working` the choices that last gave it an answer. What has
 * changed since can be taken back, and an option that the problem names can be cleared.
 */
export function undosFor(
  problem: Problem,
  groups: Group[],
  choices: PanelChoices,
  working: PanelChoices = choices,
): Undo[] {
  const valueIn = (source: PanelChoices, group: Group, key: string): unknown =>
    (chosenIn(source, group) as Record<string, unknown>)[key] ?? null;
  const options = groups.flatMap((group) =>
    Object.entries(definitionsOf(group)).map(([key, { label }]) => ({
      group,
      key,
      label,
      now: valueIn(choices, group, key),
      value: valueIn(working, group, key),
    })),
  );
  const changed = options.filter(({ now, value }) => JSON.stringify(now) !== JSON.stringify(value));
  const named = (problem.options ?? []).flatMap((name) => options.filter(({ key }) => key === name));
  const blamed = named.find((option) => changed.includes(option));
  const takenBack = blamed ? [blamed] : changed;
  const cleared = blamed ? undefined : named.find(({ now }) => now !== null);

  const undos: Undo[] = [];
  if (takenBack.length > 0)
    undos.push({
      label: takenBack.length > 1 ? 'Undo my last changes' : `Undo “${takenBack[0].label}”`,
      changes: takenBack.map(({ group, key, value }) => ({ group, key, value })),
    });
  if (cleared)
    undos.push({
      label: `Clear “${cleared.label}”`,
      changes: [{ group: cleared.group, key: cleared.key, value: null }],
    });
  return undos;
}

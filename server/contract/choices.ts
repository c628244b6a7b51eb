// What the user has chosen in a panel, and the questions that follow from it.

import { type AnalysisName, analysisNames, definitionOf, type OptionsFor, type Question } from './analyses';
import { isRepeatable, type OptionDefinitions, withoutLapsed } from './options/definition';
import type { MixingOptions } from './options/mixing';
import { preparationOptions } from './options/preparation';
import { type ReadingOptions, readingOptions } from './options/reading';
import { structureOptions } from './options/structure';
import { type TabId, tabIds, tabOf } from './tabs';

export type OptionGroups = { reading: ReadingOptions } & { [N in AnalysisName]: OptionsFor<N> };
export type Group = keyof OptionGroups;

export type PanelChoices = OptionGroups & { tab: TabId };

type Options = Record<string, unknown>;

const groups: Group[] = ['reading', ...analysisNames];

export const definitionsOf = (group: Group): OptionDefinitions =>
  group === 'reading' ? readingOptions : definitionOf(group).options;

export function noChoices(): PanelChoices {
  return { tab: 'mixing', ...(Object.fromEntries(groups.map((group) => [group, {}])) as OptionGroups) };
}

const columnOptionOf = (group: Group): string | undefined =>
  tabIds.map(tabOf).find(({ analysis }) => analysis === group)?.columnOption;

/** An option that has the very definition of one of Mixing's is one choice for all tabs, and is kept there. */
const isShared = (group: Group, key: string): boolean =>
  definitionsOf(group)[key] === definitionsOf('mixing')[key];

/** A group's own choices, with those that it shares. */
export function chosenIn<G extends Group>(choices: PanelChoices, group: G): OptionGroups[G] {
  const chosen: Options = Object.fromEntries(
    Object.entries(choices.mixing).filter(([key]) => isShared(group, key)),
  );
  const column = choices.mixing.columns?.[0];
  const key = columnOptionOf(group);
  if (key && column !== undefined) chosen[key] = isRepeatable(definitionsOf(group)[key]) ? [column] : column;
  return { ...chosen, ...choices[group] };
}

/** Takes names out of a group's lists of columns. A list that loses its last name is left to the data again. */
function withoutColumns(
  choices: PanelChoices,
  group: Group,
  isGone: (name: string) => boolean,
): PanelChoices {
  const definitions = definitionsOf(group);
  const entries = Object.entries(choices[group]).flatMap(([key, value]): [string, unknown][] => {
    const names: string[] = Array.isArray(value) && 'columns' in (definitions[key] ?? {}) ? value : [];
    if (!names.some(isGone)) return [[key, value]];
    return names.every(isGone) ? [] : [[key, names.filter((name) => !isGone(name))]];
  });
  return { ...choices, [group]: Object.fromEntries(entries) };
}

/** Whether to remove any structure is a choice for all columns; its seasons and shifts are one column's. */
const isPartOfStructure = (key: string): boolean => key in structureOptions && key !== 'structure';

/**
 * Chooses the column of the whole panel. It starts afresh, since what cured one column's trend may mean nothing for
 * another; but steps that were chosen for all columns go with it.
 */
export function withColumn(choices: PanelChoices, column: string | undefined): PanelChoices {
  const lapses = (key: string): boolean =>
    column !== choices.mixing.columns?.[0] &&
    (isPartOfStructure(key) || (key in preparationOptions && choices.tab !== 'columns'));
  const kept = Object.entries(choices.mixing).filter(([key]) => !lapses(key));
  const columns = column === undefined ? undefined : [column];
  let next: PanelChoices = { ...choices, mixing: { ...Object.fromEntries(kept), columns, joint: undefined } };
  for (const group of groups) {
    const key = columnOptionOf(group);
    if (key)
      next = withoutColumns(
        { ...next, [group]: { ...next[group], [key]: undefined } },
        group,
        (name) => name === column,
      );
  }
  return next;
}

/** `undefined` clears an option. */
export function withChange<G extends Group>(
  choices: PanelChoices,
  group: G,
  change: OptionGroups[G],
): PanelChoices {
  const columnKey = columnOptionOf(group);
  const [column] = [(change as Options)[columnKey!]].flat() as (string | undefined)[];
  let next = columnKey && columnKey in change ? withColumn(choices, column) : choices;
  for (const [key, value] of Object.entries(change)) {
    const home = isShared(group, key) ? 'mixing' : group;
    if (key !== columnKey) next = { ...next, [home]: { ...next[home], [key]: value } };
  }
  return next;
}

const WITHIN_TABLE = [
  'headerLine',
  'time',
  'group',
  'only',
  'numbers',
  'categories',
  'fromLine',
  'toLine',
] as const;

/** For each reading option, those that name something which is gone once it changes. */
const DEPENDENTS: { [K in keyof ReadingOptions]: readonly (keyof ReadingOptions)[] } = {
  table: WITHIN_TABLE,
  jsonPath: WITHIN_TABLE,
  group: ['only'],
  walkers: ['only'],
};

/** Replaces the tab or whole groups. A reading option lapses with what it refers to, unless it is chosen anew. */
export function withChoices(choices: PanelChoices, change: Partial<PanelChoices>): PanelChoices {
  const before: Options = choices.reading;
  const after: Options = change.reading ?? before;
  const isSame = (key: string): boolean => JSON.stringify(before[key]) === JSON.stringify(after[key]);
  const lapsed = Object.entries(DEPENDENTS).flatMap(([key, dependents]) =>
    isSame(key) ? [] : dependents.filter(isSame),
  );
  const reading = { ...after, ...Object.fromEntries(lapsed.map((key) => [key, undefined])) };
  const next = { ...choices, ...change, reading };
  // Through JSON, so that an option that was cleared is gone and does not hide a setting.
  return JSON.parse(JSON.stringify(next));
}

/** The choices that still mean something now that the table has these columns. */
export function forColumns(choices: PanelChoices, names: string[]): PanelChoices {
  const present = new Set(names);
  const [column] = choices.mixing.columns ?? [];
  let next = column === undefined || present.has(column) ? choices : withColumn(choices, undefined);
  next = withChoices(next, {});
  for (const group of analysisNames) next = withoutColumns(next, group, (name) => !present.has(name));
  return next;
}

/** The editor's settings that stand in for a group's options where none is chosen. */
function settingsIn(settings: MixingOptions, group: Group): Options {
  return Object.fromEntries(Object.entries(settings).filter(([key]) => isShared(group, key)));
}

/** What an option is while it is left open: its setting, or else its default. */
export function presetOf(group: Group, key: string, settings: MixingOptions): unknown {
  return settingsIn(settings, group)[key] ?? definitionsOf(group)[key].default;
}

/** Whether a value of this option would take effect beside the other choices. */
export function hasEffect(
  group: Group,
  key: string,
  choices: PanelChoices,
  settings: MixingOptions,
): boolean {
  const given = { [key]: undefined, ...settingsIn(settings, group), ...chosenIn(choices, group) };
  return key in withoutLapsed(definitionsOf(group), given as never);
}

/** Options that would have no effect are left out, and come back with what they need. */
export function questionOf(analysis: AnalysisName, choices: PanelChoices, settings: MixingOptions): Question {
  const given = { ...settingsIn(settings, analysis), ...chosenIn(choices, analysis) };
  return { analysis, options: withoutLapsed(definitionsOf(analysis), given as never) } as Question;
}

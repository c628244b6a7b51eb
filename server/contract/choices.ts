// What the user has chosen in a panel, and the questions that follow from it.

import { type AnalysisName, analysisNames, definitionOf, type OptionsFor, type Question } from './analyses';
import { isRepeatable, type OptionDefinitions, withoutLapsed } from './options/definition';
import type { MixingOptions } from './options/mixing';
import { type ReadingOptions, readingOptions } from './options/reading';
import { type TabId, tabIds, tabOf } from './tabs';

export type OptionGroups = { reading: ReadingOptions } & { [N in AnalysisName]: OptionsFor<N> };
export type Group = keyof OptionGroups;

export type PanelChoices = OptionGroups & { tab: TabId };

type Options = Record<string, unknown>;

export const groups: Group[] = ['reading', ...analysisNames];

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

/** `undefined` clears an option. */
export function withChange<G extends Group>(
  choices: PanelChoices,
  group: G,
  change: OptionGroups[G],
): PanelChoices {
  const own: Options = { ...choices[group] };
  const mixing: Options = { ...choices.mixing };
  for (const [key, value] of Object.entries(change)) {
    if (key === columnOptionOf(group))
      Object.assign(mixing, { columns: value === undefined ? value : [value].flat(), joint: undefined });
    else (isShared(group, key) ? mixing : own)[key] = value;
  }
  return { ...choices, [group]: own, mixing };
}

/** The editor's settings that stand in for a group's options where none is chosen. */
export function settingsIn(settings: MixingOptions, group: Group): Options {
  return Object.fromEntries(Object.entries(settings).filter(([key]) => isShared(group, key)));
}

export function questionOf(analysis: AnalysisName, choices: PanelChoices, settings: MixingOptions): Question {
  const given = { ...settingsIn(settings, analysis), ...chosenIn(choices, analysis) };
  return { analysis, options: withoutLapsed(definitionsOf(analysis), given as never) } as Question;
}

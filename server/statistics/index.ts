// The library: `import { mixing } from 'mixlens'`.

export type { BlockSizes } from './assessment/block-sizes';
export type { CommonGap, NamedFigures } from './assessment/common-gap';
export { DataError } from './data-error';
export { fit, type FitOptions, type FitResult } from './library/fit';
export { columns, type ColumnsOptions, type ColumnsResult } from './library/columns';
export { forecast, type ForecastOptions, type ForecastResult } from './library/forecast';
export type { SeriesInput, Values } from './library/input';
export { interval, type IntervalOptions, type IntervalResult, type Statistic } from './library/interval';
export { mixing, type MixingOptions, type MixingResult } from './library/mixing';
export type { Verdict } from './mixing/verdict/diagnosis';
export type { Season, StructureChoices } from './structure/structure';
export type { StructureSummary } from './structure/summary';
export type { Step } from './preparation/steps';

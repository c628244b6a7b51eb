import { isRepeatable, type OptionDefinition } from '../../server/contract/options/definition';

/** As numbers are printed: 1,400 or 1,400.5. No thousands start with 0, so 0,001 has a decimal comma. */
const GROUPED = /^[-+]?[1-9]\d{0,2}(?:[, ]\d{3})+(?:\.\d*)?$/;
const GROUPED_BY_POINTS = /^[-+]?[1-9]\d{0,2}(?:\.\d{3})+$/;

/** Text that is no number is passed on as it is, for the server to say what is wrong with it. */
function numberIn(text: string, whole: boolean): number | string {
  const marks = GROUPED.test(text) ? /[, ]/g : whole && GROUPED_BY_POINTS.test(text) ? /\./g : null;
  const number = Number(marks ? text.replace(marks, '') : text.replace(',', '.'));
  return Number.isFinite(number) ? number : text;
}

/** What the text of an option's field means. An empty field leaves the option open. */
export function typedValue(definition: OptionDefinition, text: string): unknown {
  const { type } = definition;
  const several = isRepeatable(definition);
  const items = (several ? text.split(';') : [text])
    .map((item) => item.trim())
    .filter(Boolean)
    .map((item) => (type === 'integer' || type === 'number' ? numberIn(item, type === 'integer') : item));
  return several && items.length > 0 ? items : items[0];
}

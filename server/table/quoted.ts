import { listed } from '../contract/reports/wording';

/** As `listed`, with each name in quotes. */
export const quotedList = (names: string[], most = 5): string =>
  listed(
    names.map((name) => `"${name}"`),
    most,
  );

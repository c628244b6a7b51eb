import { formatCount, formatNumber, listed, plural } from '../../contract/reports/wording';
import { thinningInterval } from '../../statistics/blocks/thinning';
import type { OddChains } from '../../statistics/chains/contrast';
import { RHAT_ADVISED } from '../../statistics/chains/rhat';
import type { StuckSpell } from '../../statistics/chains/stuck';
import type { Measurement } from '../mixing/measurement';

const NAMES_SHOWN = 4;
/** Longer names are cut, so that a sentence stays one. */
const LONGEST_NAME = 60;

/** Anything but a number is quoted, which also tells a hover what to keep from being read as markup. */
function nameOf(group: number, { groupNames }: Measurement): string {
  const name = groupNames[group].slice(0, LONGEST_NAME).replaceAll('"', "'");
  return /^\d+$/.test(name) ? name : `"${name}"`;
}

export function stuckSentence({ group, row, rows }: StuckSpell, measurement: Measurement): string {
  const { groups, chains } = measurement;
  const who = groups > 1 ? `${chains ? 'Chain' : 'Series'} ${nameOf(group, measurement)}` : 'It';
  return `${who} is stuck at one value from ${chains ? 'draw' : 'row'} ${formatCount(row + 1)} to ${formatCount(row + rows)}.`;
}

/** For a spell too short to be the verdict. */
export function passingSpellSentence(measurement: Measurement): string | null {
  const { sticks, checks } = measurement.estimate;
  return sticks && checks.at(-1)?.name !== 'stuck' ? stuckSentence(sticks, measurement) : null;
}

function oddChainsSentence({ chains, aspect, size }: OddChains, measurement: Measurement): string {
  const names = chains.map((chain) => nameOf(chain, measurement));
  const several = chains.length > 1;
  const who = `${several ? 'Chains' : 'Chain'} ${listed(names, NAMES_SHOWN)}`;
  const others = measurement.groups - chains.length > 1 ? 'the others' : 'the other';
  if (size === null) return `${who} ${several ? 'differ' : 'differs'} from ${others}.`;
  const amount = formatNumber(Math.abs(size), 2);
  return aspect === 'level'
    ? `${who} ${several ? 'lie' : 'lies'} ${amount} SD ${size > 0 ? 'above' : 'below'} ${others}.`
    : `${who} ${several ? 'have' : 'has'} ${amount} times the SD of ${others}.`;
}

export function disagreementSentence(odd: OddChains | undefined, measurement: Measurement): string {
  const { rhat, groups, estimate } = measurement;
  const figure = rhat === null ? '' : ` (R-hat ${rhat.toFixed(2)})`;
  if (odd) return `The chains disagree${figure}. ${oddChainsSentence(odd, measurement)}`;
  if (groups > 1 && estimate.checks.at(-1)?.name === 'r-hat')
    return `The chains disagree${figure}, so they have not reached one distribution. Run them longer.`;
  return `The draws are still drifting${figure}, so they have not reached one distribution. Run the sampler longer.`;
}

/** What the reader should know of how several chains or series were pooled. */
export function groupFindings(measurement: Measurement): string[] {
  const { estimate, rhat, groups, chains } = measurement;
  const { verdict, withinGroups, subpanel, sources, curve, n } = estimate;
  const memory = thinningInterval(curve, n);
  return [
    verdict !== 'nonstationary' &&
      rhat !== null &&
      rhat > RHAT_ADVISED &&
      `R-hat is ${rhat.toFixed(3)}, above the advised ${RHAT_ADVISED}: the ${groups > 1 ? 'chains' : 'two halves'} do not fully agree yet.`,
    passingSpellSentence(measurement),
    withinGroups &&
      chains &&
      (sources.length === 0
        ? 'Within each chain the draws are independent.'
        : memory < n / groups && `Within each chain, β fades in about ${plural(memory, 'draw')}.`),
    withinGroups &&
      !chains &&
      `Each of the ${formatCount(groups)} series was ranked by itself and then pooled, so differences between them do not count as memory.`,
    subpanel !== undefined &&
      `The series move together, which is not memory: keep the rows of a date in one fold. As they repeat each other's evidence, β comes from ${formatCount(subpanel.groups)} of the ${formatCount(groups)}.`,
  ].filter((finding) => typeof finding === 'string');
}

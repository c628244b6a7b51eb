import { least, sum } from 'd3-array';
import { plus } from '../series/arithmetic';
import type { Subject } from './subject';
import type { Member, Trial } from './trial';
import { absoluteSum, errorsOf, meritsOf } from './weights';

/** The series of a panel try only this many members. */
const SHORTLIST = 5;
/** A series that no member on the list suits counts as this many times its best member's error. */
const UNSERVED = 3;

/** One series of the pilot, with the weighted sum of the listed members' errors. */
interface Tried {
  members: Map<Member, { errors: Float64Array; merit: number }>;
  bestLoss: number;
  errors: Float64Array;
  merit: number;
}

function triedOn(subject: Subject, trials: Trial[]): Tried {
  const errors = errorsOf(
    trials.map(({ forecasts }) => forecasts),
    subject,
  );
  const { merits, bestLoss } = meritsOf(errors, subject);
  const none = new Float64Array(errors[0].length);
  const members = new Map(
    trials.map(({ member }, j) => [
      member,
      { errors: errors[j].map((error) => merits[j] * error), merit: merits[j] },
    ]),
  );
  return { members, bestLoss, errors: none, merit: 0 };
}

/** The error of the average with this member added, over that of the series' best member. */
function lossWith(member: Member, { members, bestLoss, errors, merit }: Tried): number {
  const added = members.get(member) ?? { errors: new Float64Array(errors.length), merit: 0 };
  if (merit + added.merit === 0) return UNSERVED;
  const loss = absoluteSum(errors, added.errors) / (merit + added.merit);
  return loss === bestLoss ? 1 : Math.min(UNSERVED, loss / bestLoss);
}

/**
 * The members whose average does best on the pilot's series, added one by one, with their usual weights. The best
 * members by themselves would be too much alike.
 */
export function shortlistOf(pilot: { subject: Subject; trials: Trial[] }[]): Map<Member, number> {
  const series = pilot.map(({ subject, trials }) => triedOn(subject, trials));
  const open = new Set(series.flatMap(({ members }) => [...members.keys()]));
  const listed: Member[] = [];
  while (listed.length < SHORTLIST && open.size > 0) {
    const best = least(open, (member) => sum(series, (each) => lossWith(member, each)))!;
    open.delete(best);
    listed.push(best);
    for (const each of series) {
      const added = each.members.get(best);
      if (!added) continue;
      each.errors = plus(each.errors, added.errors);
      each.merit += added.merit;
    }
  }
  return new Map(
    listed.map((member) => [
      member,
      sum(series, ({ members, merit }) => (members.get(member)?.merit ?? 0) / merit),
    ]),
  );
}

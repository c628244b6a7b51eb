import hiddenMarkov from './compiled/hidden-markov';
import whittle from './compiled/whittle';
import { workspaceOf } from './webassembly';

type Loops<Name extends string> = Record<Name, (...parameters: number[]) => number>;

/** The functions of assembly/whittle.ts, which documents them. */
export const withWhittleWorkspace = workspaceOf<Loops<'unexplained' | 'addScores'>>(whittle);

/** The functions of assembly/hidden-markov.ts, which documents them. */
export const withMarkovWorkspace = workspaceOf<Loops<'filter' | 'smooth'>>(hiddenMarkov);

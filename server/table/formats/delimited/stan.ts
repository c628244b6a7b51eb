import type { SamplerOutput } from '../../source';
import type { Head } from './head';

const APPROXIMATIONS = ['variational', 'pathfinder', 'laplace'];

/** What the comments that CmdStan and RStan write above the names say of the rows. */
export function stanOutput({ comments, records }: Head): SamplerOutput | undefined {
  const settings = comments.filter(({ line }) => line < records[0].line);
  const setting = (name: string): string | undefined => {
    const pattern = new RegExp(`^\\s*(?:${name})\\s*=\\s*(\\w+)`);
    return settings.map(({ text }) => pattern.exec(text)?.[1]).find(Boolean);
  };
  if (setting('stan_version_major') === undefined && !records[0].cells.includes('lp__')) return undefined;
  const method = setting('method') ?? 'sample';
  if (method.startsWith('optim')) return { method: 'optimiser', leadingRows: 0 };
  // ADVI's first row is the mean of its approximation.
  if (APPROXIMATIONS.includes(method))
    return { method: 'approximation', leadingRows: Number(method === 'variational') };
  const saved = /^(?:1|true)$/i.test(setting('save_warmup') ?? '') && setting('algorithm') !== 'fixed_param';
  const warmUp = Number(setting('num_warmup|warmup')) / Number(setting('thin') ?? 1);
  return { method: 'sampler', leadingRows: saved && Number.isFinite(warmUp) ? Math.ceil(warmUp) : 0 };
}

// Figures as people read them.

const PLAIN = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const SHORT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

export const count = (value) => PLAIN.format(value);
export const short = (value) => SHORT.format(value);
export const rate = (value) => (value > 0 && value < 10 ? value.toFixed(1) : count(value));

export function millis(value) {
  if (value === null) return "–";
  return value < 1000 ? `${+value.toFixed(value < 10 ? 1 : 0)} ms` : `${+(value / 1000).toFixed(1)} s`;
}

export function size(bytes) {
  const power = Math.min(Math.floor(Math.log2(bytes || 1) / 10), 4);
  return `${+(bytes / 1024 ** power).toFixed(1)} ${["B", "KiB", "MiB", "GiB", "TiB"][power]}`;
}

export function age(seconds) {
  if (seconds < 120) return `${seconds} s`;
  if (seconds < 2 * 3600) return `${Math.floor(seconds / 60)} min`;
  return seconds < 2 * 86400 ? `${Math.floor(seconds / 3600)} h` : `${Math.floor(seconds / 86400)} d`;
}

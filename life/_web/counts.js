// Generations as people type them, and speeds as they read them.

const MOST_DIGITS = 110n;
const LIMIT = 10n ** MOST_DIGITS;

/**
 * Reads 1000, 1e9, 2.5e6, 10^30 or 2**64 exactly. With + or - it counts from the present.
 * @param {string} text @param {bigint} present
 */
export function generationIn(text, present) {
  const spelling = text.toLowerCase().replace(/[\s_]/g, "").replace("**", "^");
  const [, sign, whole, fraction = "", exponent, power] =
    spelling.match(/^([+-]?)(\d+)(?:(?:\.(\d*?)0*)?e\+?(\d+)|\^(\d+))?$/) || [];
  if (!whole || Number(exponent) < fraction.length) {
    throw new Error(`“${text}” is not a generation: write a whole number such as 1000, 1e9, 2^64 or +30`);
  }
  const count = power
    ? raised(BigInt(whole), BigInt(power))
    : BigInt(whole + fraction) * raised(10n, BigInt(exponent || 0) - BigInt(fraction.length));
  const generation = sign === "+" ? present + count : sign === "-" ? present - count : count;
  if (generation >= LIMIT) throw new Error(`a generation must be below 10^${MOST_DIGITS}`);
  return generation;
}

/**
 * Exact up to the limit, and past it merely too big.
 * @param {bigint} base @param {bigint} exponent
 */
function raised(base, exponent) {
  return base ** (exponent > 4n * MOST_DIGITS ? 4n * MOST_DIGITS : exponent);
}

/** @param {number} speed a power of two */
export function speedInWords(speed) {
  return `${speed < 10000 ? speed : `2^${Math.log2(speed)}`} a second`;
}

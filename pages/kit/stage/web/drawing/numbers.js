// Numbers as an axis or a tip writes them, with a true minus sign and powers of ten written out.

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/** @param {number} value Which power of ten its first digit stands for. */
export function powerOf(value) {
  return Math.floor(Math.log10(Math.abs(value)) + 1e-9);
}

/** @param {number} power */
export function tenTo(power) {
  return `10${String(power).replace(/./g, (digit) => SUPERSCRIPTS[Number(digit)] ?? "⁻")}`;
}

/** @param {number} value @param {number} last The power of its last digit. @param {number} [power] To factor out. */
export function written(value, last, power = 0) {
  const rounded = Math.round(value / 10 ** last) * 10 ** (last - power);
  const digits = rounded.toFixed(Math.min(Math.max(power - last, 0), 20)).replace("-", "−");
  return power && rounded ? `${digits}×${tenTo(power)}` : digits;
}

/** With a power of ten only where it is very large or small. @param {number} value @param {number} last */
export function toDigit(value, last) {
  if (Math.abs(value) < 10 ** last / 2) return written(0, Math.max(last, -4));
  const first = Math.max(powerOf(value), last);
  return written(value, last, first < -4 || (first > 6 && last > 0) ? first : 0);
}

/** @param {string} number Without the zeros that end its decimals. */
export function trimmed(number) {
  return number.replace(/(\.\d*?)0+(?=×|$)/, "$1").replace(/\.(?=×|$)/, "");
}

const [LEVEL, RAISED] = ['0123456789+-−', '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻'];

/** Ten to the sixth must not read as 106. Raised text that is no number stays as it is. */
export function asRaised(text: string): string {
  return /^[\d+\-−, ]+$/.test(text) ? text.replace(/[^, ]/g, (sign) => RAISED[LEVEL.indexOf(sign)]) : text;
}

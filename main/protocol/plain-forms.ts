/** Unicode's own limit for safe text. Sorting a longer pile of accents, as normalising does, takes quadratic time. */
const PILE_OF_MARKS = /([\p{M}\uff9e\uff9f]{30})[\p{M}\uff9e\uff9f]+/gu;
const BEYOND_LATIN_1 = /[^\0-\xff]/;

/** For comparing text of any length: full-width letters, ligatures and the like become their plain forms. */
export function plainForms(text: string, form: 'NFKC' | 'NFKD' = 'NFKC'): string {
  return (BEYOND_LATIN_1.test(text) ? text.replace(PILE_OF_MARKS, '$1') : text).normalize(form);
}

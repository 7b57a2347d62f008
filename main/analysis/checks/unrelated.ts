/** Notices an answer about some other picture. */
import { termsOf } from '../terms.ts';

const TERMS_OF_A_FULL_PAGE = 12;
/** A long invention meets a word or two of any page by chance. */
const CHANCE = { terms: 2, share: 0.08 };

const isHan = (term: string): boolean => /\p{Script=Han}/u.test(term);

export function isUnrelated(answer: string, pageText: string): boolean {
  const page = termsOf(pageText);
  if (page.size < TERMS_OF_A_FULL_PAGE) return false;
  // An answer in another language shares only what it quotes, so its own words do not count against it.
  const pageIsHan = [...page].filter(isHan).length > page.size / 2;
  const terms = [...termsOf(answer)];
  const shared = terms.filter((term) => page.has(term));
  if (
    shared.some((term) => /\d/.test(term) && term.length > 4) ||
    (pageIsHan && !terms.some(isHan) && shared.length > 0)
  )
    return false;
  const comparable = terms.filter((term) => pageIsHan || !isHan(term));
  return shared.length === 0 || (shared.length <= CHANCE.terms && shared.length < comparable.length * CHANCE.share);
}

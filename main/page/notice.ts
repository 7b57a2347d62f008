/** Something that whoever acts on an answer should know, with what to do about it. */
export interface Notice {
  /** Stable and in snake_case, for programs and translations. */
  code: string;
  message: string;
  fix: string;
  /** The pages that it concerns, where it is not about the whole source. */
  pages?: number[];
}

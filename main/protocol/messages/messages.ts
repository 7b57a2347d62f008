import type { Failure } from '../errors.ts';
import type { Settings } from '../settings.ts';
import { EN } from './en.ts';
import { EN_FIXES } from './en-fixes.ts';
import { engineFixInApp } from './engine-advice.ts';
import { translate } from './templates.ts';
import { ZH_CN } from './zh-cn.ts';
import { ZH_CN_CAUSES } from './zh-cn-causes.ts';
import { ZH_CN_PHRASES } from './zh-cn-phrases.ts';
import { ZH_CN_SENTENCES } from './zh-cn-sentences.ts';

export type Language = Exclude<Settings['language'], 'auto'>;
export type Messages = typeof EN;

export const MESSAGES: Record<Language, Messages> = { 'en': EN, 'zh-CN': ZH_CN };

export function chooseLanguage(setting: Settings['language'], systemLocale: string): Language {
  if (setting !== 'auto') return setting;
  return systemLocale.toLowerCase().startsWith('zh') ? 'zh-CN' : 'en';
}

export interface Explanation {
  message: string;
  fix: string;
  /** The English message, where it has a name or a number and no template to carry that over. */
  detail?: string;
}

const HAS_PARTICULARS = /[\d"/\\]/;

function inChinese({ code, message, fix }: Failure): Explanation {
  const [cause, advice] = Object.hasOwn(ZH_CN_CAUSES, code) ? ZH_CN_CAUSES[code] : [];
  const [exact, exactFix] = [message, fix].map((text) => translate(text, ZH_CN_SENTENCES, ZH_CN_PHRASES));
  const detail = cause && !exact && HAS_PARTICULARS.test(message) ? message : undefined;
  return { message: exact ?? cause ?? message, fix: exactFix ?? advice ?? fix, detail };
}

/** A failure or notice in the user's language, as far as its code is known. */
export function explain({ code, message, fix }: Failure, language: Language): Explanation {
  if (language === 'zh-CN') return inChinese({ code, message, fix });
  return { message, fix: Object.hasOwn(EN_FIXES, code) ? EN_FIXES[code] : engineFixInApp({ code, message, fix }) };
}

import type { Failure } from '../errors.ts';
import type { Settings } from '../settings.ts';
import { EN } from './en.ts';
import { EN_FIXES } from './en-fixes.ts';
import { engineFixInApp } from './engine-advice.ts';
import { ZH_CN } from './zh-cn.ts';
import { ZH_CN_CAUSES } from './zh-cn-causes.ts';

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
  /** The English message, where a translation stands for it: only it has the names and numbers. */
  detail?: string;
}

/** A failure or notice in the user's language, as far as its code is known. */
export function explain({ code, message, fix }: Failure, language: Language): Explanation {
  if (language === 'zh-CN' && Object.hasOwn(ZH_CN_CAUSES, code))
    return { message: ZH_CN_CAUSES[code][0], fix: ZH_CN_CAUSES[code][1], detail: message };
  return { message, fix: Object.hasOwn(EN_FIXES, code) ? EN_FIXES[code] : engineFixInApp({ code, message, fix }) };
}

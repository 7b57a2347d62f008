import { app, nativeTheme } from 'electron';
import { chooseLanguage, type Language } from '../protocol/messages/messages.ts';
import type { Settings } from '../protocol/settings.ts';

export function appLanguage({ language }: Settings): Language {
  return chooseLanguage(language, app.getPreferredSystemLanguages().at(0) ?? app.getLocale());
}

export function applyTheme({ theme }: Settings): void {
  nativeTheme.themeSource = theme === 'auto' ? 'system' : theme;
}

import { code, terminal } from '../listings.js';
import { codeHtml } from '../look.js';

export default {
  /** A file list beside an editor, above a terminal in colours of its own. */
  desktop(kit) {
    const files = kit.random.times(7, kit.tokens.file);
    const [editor, shell] = [code(kit), terminal(kit)];
    return {
      html: `<div style="display: grid; grid-template-columns: auto auto; margin: -14px">
        <div style="grid-row: span 2; padding: 1em 2em 1em 1em; background: var(--panel)">${files.join('<br>')}</div>
        <div style="padding: 1em 1em 3em">${codeHtml(editor.lines)}</div>
        <div style="padding: 1em; background: #10141c; color: #cfd6e0; --string: #e0c080; --keyword: #80b0ff">
          ${codeHtml(shell.lines)}</div></div>`,
      text: [...files, ...editor.lines, ...shell.lines].join('\n'),
      facts: { tokens: [...files, ...shell.tokens] },
    };
  },
};

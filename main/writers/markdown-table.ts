/** A bar gets a backslash, and backslashes just before a bar are doubled. All others stay single, as in a Windows path. */
function escapeCell(cell: string): string {
  return cell.replace(/(?<!\\)(\\*)\|/g, '$1$1\\|');
}

/** The first row is the header. */
export function markdownTable([header, ...body]: string[][]): string {
  return [header, header.map(() => '---'), ...body].map((row) => `| ${row.map(escapeCell).join(' | ')} |`).join('\n');
}

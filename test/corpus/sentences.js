/** Prose for the corpus, in English and Chinese. Each # stands for a token. */
const ENGLISH = [
  'The nightly build failed twice before anyone noticed that the disk was full.',
  'If the quota is exceeded, requests are queued for up to # and then rejected.',
  'Illegal characters in a label will be replaced; it is unwise to rely on this.',
  'Our office in Oslo opens on Monday, and visitors should sign in at the front desk.',
  'Please verify the checksum (#) before you copy the file to a shared volume.',
  'Why does the modern client warn about a certificate which is still valid?',
  'Revenue grew by # over the quarter, while costs remained roughly level.',
  'I will follow up with Julia and Victor when the review of # is complete.',
  'A quick look at the journal showed six zombie processes, all owned by "backup".',
  'Keep your recovery key somewhere safe: we cannot restore it for you.',
  'The teh and recieve in this sentance are deliberate, and must not be corected.',
  "It's fine to skip the wizard, but you'll have to set # yourself.",
  'Sync & Share is switched off for 10 of the 101 accounts in Zone B.',
  'Warning! Unsaved changes to # will be lost if you close this window.',
];
const CHINESE = [
  '服务启动失败，请检查 # 是否存在。',
  '本季度的销售额为 # 元，比去年同期略有增长。',
  '注意：修改配置以后，需要重新登录才能生效！',
  '你确定要删除这些文件吗？此操作无法撤销。',
  '我们支持图片、表格和扫描件（包括手写内容）。',
  '一个人在十二月三日提交了 #，目前还没有人审核。',
  '网络连接已经断开；系统将在稍后自动重试。',
  '点击“保存”按钮，然后阅读《用户手册》的第二章。',
  '数据库迁移完成，共处理#条记录。',
  '如果仍然无法解决，请把日志发送到 # 并说明操作步骤。',
];

function sentences(templates, { random, tokens }, count) {
  const token = () => random.pick([tokens.count, tokens.amount, tokens.file, tokens.shortHash, tokens.constant])();
  return random
    .shuffled(templates)
    .slice(0, count)
    .map((sentence) => sentence.replaceAll('#', token));
}

export const english = (kit, count) => sentences(ENGLISH, kit, count);
export const chinese = (kit, count) => sentences(CHINESE, kit, count);

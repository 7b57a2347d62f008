/** What a person can do in the app about an engine's failure, and the words of the settings that the advice names. */
import type { Failure } from '../errors.ts';

const EDIT = 'in the settings, under the engine’s Edit button';
const LIMITS = `${EDIT} and “Limits”`;
const ZH_EDIT = '请在设置中点击该引擎的“编辑”';
const ZH_LIMITS = `${ZH_EDIT}，展开“限制”`;
const ZH_ANOTHER = '请重试，或换用其他模型。';
const NAMES_A_COMMAND = /(?:^|[ (])--[a-z]|`sightbridge /;

const APP_FIXES: Record<string, string | undefined> = {
  bad_engine: 'Correct that field. A key belongs only in Key, and the name of a variable looks like MY_API_KEY.',
  unknown_engine: 'Choose another in the settings.',
  no_engine: 'Add a vision engine in the settings, and choose it there.',
  keychain_unavailable: 'Unlock the keychain, or keep the key in an environment variable and give that one’s name.',
  engine_not_allowed: 'If that is acceptable, allow it in the settings.',
  engine_blind: `Choose a vision model, on a server that passes images on, ${EDIT}.`,
  engine_no_vision: `Choose a vision model ${EDIT}.`,
  engine_not_installed: `Install it, or give the full path of its program ${EDIT}.`,
  engine_key_missing: `Give its key ${EDIT}.`,
  engine_unauthorised: `Give a valid key ${EDIT}, or log in to its agent CLI.`,
  engine_unreachable: `Check that the server is running and in reach, and its address ${EDIT}.`,
  engine_error: `Check the address and the model’s name ${EDIT}.`,
  engine_timeout: `Try again, as a local model is quicker once loaded, or allow more time ${LIMITS}.`,
  engine_too_large: `Give the model a longer context on its server, or lower the image size or the tokens ${LIMITS}.`,
  engine_cut_off: `Read a region or fewer pages, or allow more tokens ${LIMITS}.`,
  engine_reasoning_only: `Choose a model that does not think, or allow more tokens ${LIMITS}.`,
};

/** A failure's own advice is more exact, so it stays unless it needs the command line. */
export function engineFixInApp({ code, fix }: Failure): string {
  return (NAMES_A_COMMAND.test(fix) && Object.hasOwn(APP_FIXES, code) && APP_FIXES[code]) || fix;
}

export const ZH_CN_ENGINE_CAUSES: Record<string, [message: string, fix: string]> = {
  bad_engine: ['引擎的设置有误。', '请检查名称、模型、地址和密钥。'],
  unknown_engine: ['没有这个引擎。', '请在设置中另选一个。'],
  no_engine: ['这项任务需要模型，但目前只选择了内置引擎。', '请在设置中添加并选用视觉引擎。'],
  keychain_unavailable: ['无法使用系统钥匙串。', '请解锁钥匙串，或把密钥放在环境变量中并填写变量名。'],
  engine_not_allowed: ['这个引擎会把内容发送到本机之外，尚未获得允许。', '如果可以接受，请在设置中允许。'],
  engine_blind: ['模型没有真正看到图片。', `${ZH_EDIT}，换用支持视觉的模型。`],
  engine_no_vision: ['模型不接受图片。', `${ZH_EDIT}，换用支持视觉的模型。`],
  engine_not_installed: ['找不到这个智能体的程序。', `如果已经安装，${ZH_EDIT}，填写程序的完整路径。`],
  engine_key_missing: ['找不到引擎的密钥。', `${ZH_EDIT}，填写密钥。`],
  engine_unauthorised: ['服务拒绝了密钥或登录信息。', `${ZH_EDIT}，填写有效的密钥；智能体命令行则需先登录。`],
  engine_unreachable: ['无法连接引擎。', `如果服务正在运行，${ZH_EDIT}，检查地址。`],
  engine_error: ['引擎返回了错误。', `如果服务和账户余额正常，${ZH_EDIT}，检查地址和模型名称。`],
  engine_timeout: ['引擎没有及时回答。', `本地模型加载后会更快，可以重试；否则${ZH_LIMITS}，延长等待时间。`],
  engine_too_large: ['请求超出了模型的容量。', `${ZH_LIMITS}，调低图片边长或词元数。`],
  engine_cut_off: ['模型的回答达到词元上限，被截断了。', `${ZH_LIMITS}，调高词元数；也可以只识别一个区域。`],
  engine_reasoning_only: ['模型只给出了思考过程，没有回答。', `${ZH_LIMITS}，调高词元数；也可以换用不思考的模型。`],
  engine_region: [
    '该服务不接受来自此地区或网络的请求。',
    '更换密钥无济于事。请确认服务的可用地区和代理设置，或换用其他服务。',
  ],
  engine_busy: ['引擎正忙。', '请稍后重试。'],
  engine_reply_too_large: ['引擎的回答过大，已丢弃。', '请确认这是对话模型，并且遵守长度上限。'],
  engine_refused: ['模型拒绝回答。', ZH_ANOTHER],
  engine_empty: ['模型的回答是空的。', ZH_ANOTHER],
  engine_loop: ['模型的回答陷入了重复。', ZH_ANOTHER],
};

export const EN_ENGINE_EDITING = {
  edit: 'Edit',
  editTitle: (name: string): string => `Edit ${name}`,
  saveChanges: 'Save',
  replace: 'Replace',
  replaceQuestion: (name: string): string => `There is already an engine called ${name}. Replace it?`,
  keyKept: 'Kept, unless the address changes',
  command: 'Its program, if it is not on PATH',
  limits: 'Limits',
  limitNames: {
    timeoutSeconds: 'Seconds to wait for an answer',
    maxTokens: 'Most tokens in an answer',
    maxSide: 'Longest side of an image, in pixels',
  },
  usual: 'Default',
};

export const ZH_CN_ENGINE_EDITING: typeof EN_ENGINE_EDITING = {
  edit: '编辑',
  editTitle: (name) => `编辑 ${name}`,
  saveChanges: '保存',
  replace: '替换',
  replaceQuestion: (name) => `已有名为 ${name} 的引擎。要替换它吗？`,
  keyKept: '地址不变则沿用已存的密钥',
  command: '程序路径（不在 PATH 中时填写）',
  limits: '限制',
  limitNames: { timeoutSeconds: '等待回答的秒数', maxTokens: '回答的最大词元数', maxSide: '图片的最长边（像素）' },
  usual: '默认',
};

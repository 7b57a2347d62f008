/** What a line of a terminal, a log, an editor or a dialog is. */
import { anyOf } from '../patterns.ts';
import { LONGEST_LINE } from './line-pieces.ts';

/** `trouble` only sounds like an error, and so counts outside prose. */
export type Role = 'error' | 'trouble' | 'warning' | 'frame' | 'command' | 'log' | 'code' | 'buttons' | 'plain';

const FRAME = anyOf([
  // JavaScript, the JVM, .NET, Rust, Perl and PowerShell
  /^(?:at|在) ?(?:async |new )?[^\s(]+(?: \[as \w+\])? ?\(.*\)(?: ?~?\[.*\]| ?(?:in|位置) ?.+\d| ?\{)?$/,
  /^at (?:async )?\S+(?::\d+| line \d+\.?)$|^At (?:line|\S+):\d+ char:\d+|^所在位置.*字符/,
  /^[\w$./<>*]*@\S*[./]\S*:\d+:\d+$|^\.{3} ?\d+ (?:more|common frames)|^(?:❯|-->|┌─) ?(?:\S+ )?\S+:\d+:\d+$/,
  // Python and IPython
  /^File ?["'“].+["'”], ?line ?\d+|^File \S+:\d+, in |^Cell In ?\[\d+\], line|^Traceback ?\(most recent/,
  // Ruby, Lua, Elixir, Erlang and Julia
  /^(?:from |# )?\S+:\d+: ?in [^:]*(?:::[^:]*)*$|^\[C\]: in |^\([\w. -]+\) \S+:\d+: |^in (?:function|call from) +\w+:\w+|^@ \S+ \S+:\d+/,
  // PHP, Dart, gdb, sanitisers, Go, Rust and Apple's crash reports
  /^#\d+ +(?:0x[\da-f]+|\{main\}|\S+\(\d+\)|[^(]*\([^)]*\).*:\d+|.*\(\S+:\d+(?::\d+)?\)$)|^(?:at|by) 0x[\dA-Fa-f]+:/,
  /^\S+\.(?:go|s):\d+(?: \+0x[\da-f]+)?$|^goroutine \d+ \[|^created by \S+|^\d+: +(?:0x[\da-f]+ - )?<?\w+(?:::|.* as )/,
  /^\d+ +\S+ +0x[\da-f]{8,} +\S|^(?:[Ss]tack ?(?:back)?trace|stack traceback|Backtrace|Call Stack):?$/,
]);
const GO_FUNCTION = /^[\w./-]+(?:\.\(\*?\w+\))?[\w.[\]]*\(.*\)$/;
const GO_LOCATION = /^\S+\.go:\d+/;
const PYTHON_LOCATION = /^File ?["'“]/;
const UNDERLINE = /^[\s^~|]+$/;

const ERROR = anyOf([
  /(?:^|[\s\]:(])[\w.$:\\]*(?:[a-zA-Z]Error|Exception|Fault|Interrupt)(?: ?\[\w+\])?(?:[:：]|\)[ :])/,
  /^[\w.$]*(?:[a-z]Error|[a-z]Exception|Interrupt)$|^(?:Uncaught|Unhandled|Caused by|Exception in|\*\* \()/,
  /(?:^|[\])>:-] ?|^\S+ )(?:(?:[Ff]atal|[Pp]arse|[Ss]yntax|runtime|internal) )?(?:[Ee]rror|[Ff]atal|panic)(?: ?[[(]?[A-Za-z]*[-#]?\d\w*[\])]?)? ?[:：]/,
  /(?:^|[\s[|:(])(?:ERROR|ERR!?|FATAL|CRITICAL|SEVERE|PANIC|FAIL(?:ED|URE)?)(?=$|[\s\]|:)])|\[(?:error|crit|emerg)\]|level"?[=:] ?"?(?:error|fatal)/,
  /^(?:npm|pnpm|yarn) error|^error \S|^E {2,}\S|^E\d{4} |^[Ee]: |(?:^|\d )E[/ ][\w.]+ ?(?:\( *\d+\))?:|^\d+:\d+ +error |^[✗✘✖×] |^make.*\*\*\*/,
  /^\S+\.go:\d+:\d+: |^CONFLICT \(|^! \[(?:remote )?rejected\]|^(?:curl|wget): \(\d+\)|^Error response from|^Module not found:|^Failed to compile/,
  /panicked at|[Ss]egmentation fault|core dumped|undefined reference|\bSIG(?:SEGV|ABRT|KILL|BUS)\b|Sanitizer:|\b(?:ORA-\d{5}|SQLSTATE)|\bERR_[A-Z_]+/,
  /\bE(?:NOENT|ACCES|PERM|CONN[A-Z]+|ADDRINUSE|TIMEDOUT|NOSPC|NOTFOUND)\b|BackOff\b|OOMKilled|: (?:command not found|[Pp]ermission denied|No such file)/,
  /(?:code|代码|错误码)[ :：]*0x[\dA-Fa-f]{4,}|(?:exit(?:ed)?(?: with)?|non-zero exit) (?:code|status):? -?[1-9]/,
  /\b[45]\d\d \(?(?:Bad|Unauth|Forbidden|Not |Internal|Service|Gateway|Too Many|Conflict|Unproc|Method)|HTTP\/[\d.]+"? [45]\d\d\b/,
  /(?:^|[\s[【])(?:致命)?(?:错误|錯誤|异常)(?:信息|代码|码)? ?[A-Z]*\d* ?[:：\]】]|未经处理的异常|不是内部或外部命令/,
]);
const TROUBLE = anyOf(
  [
    /\b(?:cannot|can.t|could ?n[o'’]t|unable to|failed|failure|denied|refused|rejected|timed out|crashed|aborted|invalid)\b/,
    /\b(?:not (?:found|defined|permitted|allowed|recogni[sz]ed|responding)|no such|does not exist|went wrong|out of memory)\b/,
    /\b(?:an? (?:\w+ )?error|error occurred|[1-9]\d* errors?|unexpected(?:ly)?|stopped working|(?:has|is) expired|incorrect)\b|^error\b/,
    /失[败敗]|[错錯][误誤]|[异異]常|[无無]法|找不到|未找到|拒[绝絕]|超[时時]|不存在|崩[溃潰]|未能|[出报][错錯]|[无無]效|不正确|不能为空|已过期|不足/,
  ],
  'i',
);
const ALL_IS_WELL =
  /\b(?:0|no|without) (?:errors?|fail\w+)|\b(?:errors?|fail\w+)[:=] ?0\b|(?:0 ?个?|无|没有)(?:错误|异常|失败)/gi;
const WARNING = anyOf([
  /(?:^|[\s[|:])WARN(?:ING)?(?=$|[\s\]|:])|(?:^|[\s\]:])\w*[Ww]arning(?: ?\[?[A-Z]+\d+\]?)? ?:|^(?:npm|pnpm) warn|^\d+:\d+ +warning /,
  /\[warn(?:ing)?\]|level"?[=:] ?"?warn|(?:^|[\s[【])警告 ?[A-Z]*\d* ?[:：\]】]|^⚠/,
]);
/** These belong to the error above them. */
const DETAIL =
  /^(?:LINE \d+|DETAIL|HINT|(?:= )?(?:help|note)|Expected|Received|Actual|Reason|left|right|原因|详细信息) ?[:：]|^\[signal /i;

const COMMAND =
  /^(?:\([\w.-]+\) )?(?:\[?[\w.-]+@[\w.-]+[: ]\S*\]? ?[$#%]|[$❯➜]|PS [A-Z]:\\.*?>|>>>) +[a-zA-Z./~]|^[A-Z]:\\[^>]*>\w/;
const LOG = /(?:^|[\s[])(?:INFO|DEBUG|TRACE|NOTICE)[\s\]:]|level"?[=:] ?"?(?:info|debug)/;
const CODE = anyOf([
  /^(?:export |pub |async |public |private |protected |static )*(?:def|class|function|func|fn|interface|struct|enum|impl|void) +[\w(].*[({:]/,
  /^(?:export )?(?:const|let|var|val) +[\w{[].*=|^(?:import|package|using|#include) +[\w{<"'*.]\S*(?:$|[,;]| from | as | \(|.*\})|^from \S+ import /,
  /^(?:if|elif|else|for|while|with|try|except|finally)\b.*:$|^(?:if|for|while) \S.*: .*(?: = |\)$)|^(?:raise|throw) (?:new )?[\w.]+(?:\(|;|$)|^return\b[^.]*(?:$|\w\.\w)/,
  /[{}]$|[)\]\w"'];$|^[\w.[\]-]+ (?:[-+:|]?=|::) \S|^(?:await )?[\w.]+\(.*\)[,;]?$|^(?:\/\/|\/\*)/,
  /^(?:module|namespace) [A-Z][\w.:]*(?: where)?$|^[a-z_][\w ]* =$|^#!\/|^<\/?[a-z][\w-]*(?: [\w-]+=.*)?>|^(?:SELECT|INSERT INTO|UPDATE|CREATE TABLE|FROM|WHERE) \S/,
]);
/** Lines of code that only mention an error, which a line that reports one never starts like. */
const HANDLES_AN_ERROR =
  /^(?:\} ?)?(?:except|catch|raise|throw|class|def|if|case|return|const|let|var)\b|^(?:\/\/|[\w.]+\(["'`f])|^error: \w+[,;]$/;
const BUTTONS =
  /^(?:(?:OK|Cancel|Close|Yes|No|Retry|Try again|Save|Apply|Continue|Dismiss|确定|确认|取消|关闭|重试|保存)[\s|]*){1,4}$/i;
const LINE_NUMBER = /^>? ?\d+ *[|│]? +/;

function roleOf(text: string): Role {
  const code = text.replace(LINE_NUMBER, '');
  if (FRAME.test(text)) return 'frame';
  if (COMMAND.test(text)) return 'command';
  if (BUTTONS.test(text)) return 'buttons';
  if (HANDLES_AN_ERROR.test(code) && CODE.test(code)) return 'code';
  const claim = text.replace(ALL_IS_WELL, '');
  if (ERROR.test(claim)) return 'error';
  if (WARNING.test(text)) return 'warning';
  if (LOG.test(text)) return 'log';
  if (CODE.test(code)) return 'code';
  return TROUBLE.test(claim) ? 'trouble' : 'plain';
}

/** Some lines of a stack trace are known only by their neighbours. */
export function rolesOf(lines: string[]): Role[] {
  const texts = lines.map((line) => line.trim().slice(0, LONGEST_LINE));
  const roles = texts.map(roleOf);
  let inTraceback = false;
  for (const [index, text] of texts.entries()) {
    const [above = '', below = ''] = [texts[index - 1], texts[index + 1]];
    const isIndented = /^\s/.test(lines[index]);
    if (PYTHON_LOCATION.test(text)) inTraceback = true;
    else if (inTraceback && !isIndented && /^[\w.]*[A-Z]\w*(?::|$)/.test(text))
      [roles[index], inTraceback] = ['error', false];
    else if (inTraceback && (PYTHON_LOCATION.test(above) || UNDERLINE.test(text))) roles[index] = 'frame';
    else if (GO_FUNCTION.test(text) && GO_LOCATION.test(below)) roles[index] = 'frame';
    else if (/^\d+: \S+$/.test(text) && below.startsWith('at ')) roles[index] = 'frame';
    else if (roles[index - 1] === 'error' && (DETAIL.test(text) || (/[:：]$/.test(above) && roles[index] !== 'frame')))
      roles[index] = 'error';
    else if (/^\S+:\d+: ?in .*: .+ \([A-Z][\w:]+\)$/.test(text)) roles[index] = 'error';
    if (roles[index] !== 'frame') inTraceback = false;
  }
  return roles;
}

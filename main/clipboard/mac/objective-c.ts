/** Messages to AppKit's objects. A message to nil gives nil or zero, so a missing value needs no check on the way. */
import koffi from 'koffi';

export type Id = bigint | null;

const runtime = koffi.load('/usr/lib/libobjc.A.dylib');
/** Exported to be kept: a library is unloaded when nothing refers to it. */
export const APP_KIT = koffi.load('/System/Library/Frameworks/AppKit.framework/AppKit');

const classNamed: (name: string) => Id = runtime.func('void *objc_getClass(str)');
const selectorNamed = runtime.func('void *sel_registerName(str)');
const pushPool = runtime.func('void *objc_autoreleasePoolPush()');
const popPool = runtime.func('void objc_autoreleasePoolPop(void *)');

/** `objc_msgSend` must be called with the very signature of the method. A name as the receiver means that class. */
export function method<Result = Id>(
  selector: string,
  result: string,
  ...parameters: string[]
): (receiver: Id | string, ...values: unknown[]) => Result {
  const send = runtime.func('objc_msgSend', result, ['void *', 'void *', ...parameters]);
  const name = selectorNamed(selector);
  return (receiver, ...values) => send(typeof receiver === 'string' ? classNamed(receiver) : receiver, name, ...values);
}

/** Frees the objects that `work` was given. Plain Node has no pool of its own. */
export function withPool<Value>(work: () => Value): Value {
  const pool = pushPool();
  try {
    return work();
  } finally {
    popPool(pool);
  }
}

const stringWithUtf8 = method('stringWithUTF8String:', 'void *', 'str');
const dataWithBytes = method('dataWithBytes:length:', 'void *', 'void *', 'size_t');
const lengthOf = method<number>('length', 'size_t');
const getBytes = method<void>('getBytes:length:', 'void', 'void *', 'size_t');
const countOf = method<number>('count', 'size_t');
const objectAt = method('objectAtIndex:', 'void *', 'size_t');

export const toNsString = (text: string): Id => stringWithUtf8('NSString', text);
export const fromNsString = method<string | null>('UTF8String', 'str');
export const toNsData = (bytes: Uint8Array): Id => dataWithBytes('NSData', bytes, bytes.length);

export function fromNsData(data: Id): Buffer | undefined {
  if (!data) return undefined;
  const bytes = Buffer.allocUnsafeSlow(lengthOf(data));
  getBytes(data, bytes, bytes.length);
  return bytes;
}

export function fromNsArray(array: Id): Id[] {
  return Array.from({ length: countOf(array) }, (_, index) => objectAt(array, index));
}

/* As much of the Objective-C runtime and NSPasteboard as Sightbridge uses. Any other message ends the process. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* A string, data or URL has bytes. An array has members. A pasteboard's item has a type too. */
typedef struct Object {
  char *bytes;
  size_t length;
  struct Object **members;
  struct Object *type;
} Object;

static Object *items[16];
static size_t item_count;
static intptr_t changes;
static int pools;

static Object *make(const void *bytes, size_t length) {
  if (pools == 0) abort();
  Object *object = calloc(1, sizeof(Object));
  object->bytes = memcpy(calloc(length + 1, 1), bytes, length);
  object->length = length;
  return object;
}

static Object *list(int of_types) {
  Object *array = make("", 0);
  array->members = calloc(item_count + 1, sizeof(Object *));
  for (; array->length < item_count; array->length++)
    array->members[array->length] = of_types ? items[array->length]->type : items[array->length];
  return array;
}

static Object *find(Object **among, size_t count, Object *type) {
  for (size_t index = 0; index < count; index++)
    if (strcmp(among[index]->type->bytes, type->bytes) == 0) return among[index];
  return NULL;
}

void *objc_getClass(const char *name) { return strdup(name); }
void *sel_registerName(const char *name) { return strdup(name); }
void *objc_autoreleasePoolPush(void) { return pools++, &pools; }
void objc_autoreleasePoolPop(void *pool) { --*(int *)pool; }

#define ON(name, answer) if (strcmp(selector, name) == 0) return (intptr_t)(answer)

intptr_t objc_msgSend(Object *self, const char *selector, void *first, void *second) {
  if (!self) return 0;
  ON("stringWithUTF8String:", make(first, strlen(first)));
  ON("dataWithBytes:length:", make(first, (size_t)second));
  ON("UTF8String", self->bytes);
  ON("length", self->length);
  ON("getBytes:length:", memcpy(first, self->bytes, (size_t)second));
  ON("count", self->length);
  ON("objectAtIndex:", self->members[(size_t)first]);
  ON("URLWithString:", first);
  ON("filePathURL", self);
  ON("path", make(self->bytes + strlen("file://"), self->length - strlen("file://")));
  ON("generalPasteboard", self);
  ON("changeCount", changes);
  ON("types", item_count ? list(1) : NULL);
  ON("pasteboardItems", list(0));
  ON("dataForType:", find(items, item_count, first));
  ON("stringForType:", find(&self, 1, first));
  ON("clearContents", (item_count = 0, ++changes));
  ON("setData:forType:", (((Object *)first)->type = second, items[item_count++] = first, 1));
  abort();
}

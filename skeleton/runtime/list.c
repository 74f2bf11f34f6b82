/* A growing array. All zeros is an empty one. */

typedef unsigned yyyaxx_index;
#define YYYAXX_NONE ((yyyaxx_index) -1)

typedef struct {
  void *items;
  yyyaxx_index count;
  yyyaxx_index capacity;
  /* Memory ran out. The list is still safe to use, but lacks items. */
  int has_failed;
} yyyaxx_list;

#define YYYAXX_AT(Type, List, Index) ((Type *) (List).items + (Index))
/* The new last item, to be filled in, or null. */
#define YYYAXX_PUSH(Type, List) ((Type *) yyyaxx_extend(&(List), 1, sizeof(Type)))

static int yyyaxx_reserve(yyyaxx_list *list, size_t more, size_t item_size)
{
  const size_t addressable = (size_t) -1 / item_size;
  const size_t most = addressable < YYYAXX_NONE ? addressable : YYYAXX_NONE - 1;
  size_t capacity = list->count + more;
  void *items;
  if (more > most - list->count)
    return 0;
  capacity = capacity > most / 2 ? most : capacity * 2;
  items = yyyaxx_resize(list->items, capacity * item_size);
  if (!items)
    return 0;
  list->items = items;
  list->capacity = (yyyaxx_index) capacity;
  return 1;
}

static void *yyyaxx_extend(yyyaxx_list *list, size_t more, size_t item_size)
{
  const yyyaxx_index first = list->count;
  if (list->has_failed || (more > list->capacity - first && !yyyaxx_reserve(list, more, item_size))) {
    list->has_failed = 1;
    return NULL;
  }
  list->count += (yyyaxx_index) more;
  return (char *) list->items + first * item_size;
}

static void yyyaxx_append(yyyaxx_list *text, const char *bytes, size_t length)
{
  char *room = length ? (char *) yyyaxx_extend(text, length, 1) : NULL;
  while (room && length--)
    *room++ = *bytes++;
}

static void yyyaxx_clear(void *object, size_t size)
{
  char *byte = (char *) object;
  while (size--)
    *byte++ = 0;
}

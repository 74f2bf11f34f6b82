/* The C library, read before the user's code in place of all standard headers. It is
   interpreted like that code, so each function leaves its loops to a native where it can.
   It behaves as glibc does on LP64 in the "C" locale.

   The user's definition of a name replaces the one here. So whatever can be a function is one,
   since a macro would rewrite that definition; and these functions do not call each other by
   names, such as `index` or `strndup`, that a program may well use for something else. */

/* Types */

typedef unsigned long size_t, uintptr_t, uintmax_t;
typedef long ssize_t, ptrdiff_t, intptr_t, intmax_t, off_t;

typedef signed char int8_t, int_least8_t, int_fast8_t, int8, gint8;
typedef short int16_t, int_least16_t, int16, gint16, gshort;
typedef int int32_t, int_least32_t, int32, gint32, gint, gboolean;
typedef long int64_t, int_least64_t, int_fast16_t, int_fast32_t, int_fast64_t;
typedef long int64, gint64, glong, gssize;

typedef unsigned char uint8_t, uint_least8_t, uint_fast8_t, u_int8_t, uint8, guint8;
typedef unsigned char u_char, uchar, guchar;
typedef unsigned short uint16_t, uint_least16_t, u_int16_t, uint16, guint16;
typedef unsigned short u_short, ushort, gushort;
typedef unsigned uint32_t, uint_least32_t, u_int32_t, uint32, guint32;
typedef unsigned u_int, uint, guint, gunichar;
typedef unsigned long uint64_t, uint_least64_t, uint_fast16_t, uint_fast32_t, uint_fast64_t;
typedef unsigned long u_int64_t, uint64, guint64, u_long, ulong, gulong, gsize;

/* Numbers too wide for the machine. As a structure, whatever is computed from one is unknown. */
/* cppcheck-suppress unusedStructMember */
typedef struct { long __halves[2]; } __int128_t, __uint128_t;

typedef char gchar;
typedef float gfloat;
typedef double gdouble;
typedef void *gpointer;
typedef const void *gconstpointer;

#ifndef __cplusplus
typedef int wchar_t;
#endif

/* Constants. They are macros because `#if` asks for them. */

#define NULL ((void *) 0)
#define EOF (-1)
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#define BUFSIZ 8192
#define PATH_MAX 4096
#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1

#define EINTR 4
#define ENOMEM 12
#define EINVAL 22
#define EDOM 33
#define ERANGE 34

#define __WORDSIZE 64
#define CHAR_BIT 8
#define CHAR_MIN (-128)
#define CHAR_MAX 127
#define SCHAR_MIN (-128)
#define SCHAR_MAX 127
#define UCHAR_MAX 255
#define SHRT_MIN (-32768)
#define SHRT_MAX 32767
#define USHRT_MAX 65535
#define INT_MIN (-INT_MAX - 1)
#define INT_MAX 2147483647
#define UINT_MAX 4294967295U
#define LONG_MIN (-LONG_MAX - 1)
#define LONG_MAX 9223372036854775807L
#define ULONG_MAX 18446744073709551615UL
#define LLONG_MIN LONG_MIN
#define LLONG_MAX LONG_MAX
#define ULLONG_MAX ULONG_MAX

#define INT8_MIN SCHAR_MIN
#define INT8_MAX SCHAR_MAX
#define UINT8_MAX UCHAR_MAX
#define INT16_MIN SHRT_MIN
#define INT16_MAX SHRT_MAX
#define UINT16_MAX USHRT_MAX
#define INT32_MIN INT_MIN
#define INT32_MAX INT_MAX
#define UINT32_MAX UINT_MAX
#define INT64_MIN LONG_MIN
#define INT64_MAX LONG_MAX
#define UINT64_MAX ULONG_MAX
#define INTMAX_MIN LONG_MIN
#define INTMAX_MAX LONG_MAX
#define UINTMAX_MAX ULONG_MAX
#define INTPTR_MIN LONG_MIN
#define INTPTR_MAX LONG_MAX
#define UINTPTR_MAX ULONG_MAX
#define PTRDIFF_MIN LONG_MIN
#define PTRDIFF_MAX LONG_MAX
#define SIZE_MAX ULONG_MAX
#define SSIZE_MAX LONG_MAX

#define INT8_C(value) value
#define UINT8_C(value) value
#define INT16_C(value) value
#define UINT16_C(value) value
#define INT32_C(value) value
#define UINT32_C(value) value##U
#define INT64_C(value) value##L
#define UINT64_C(value) value##UL
#define INTMAX_C(value) value##L
#define UINTMAX_C(value) value##UL

#define FLT_RADIX 2
#define FLT_DIG 6
#define FLT_MANT_DIG 24
#define FLT_MIN_10_EXP (-37)
#define FLT_MAX_10_EXP 38
#define FLT_MIN_EXP (-125)
#define FLT_MAX_EXP 128
#define FLT_MIN 1.17549435e-38F
#define FLT_MAX 3.40282347e+38F
#define FLT_EPSILON 1.19209290e-7F
#define DBL_DIG 15
#define DBL_MANT_DIG 53
#define DBL_MIN_10_EXP (-307)
#define DBL_MAX_10_EXP 308
#define DBL_MIN_EXP (-1021)
#define DBL_MAX_EXP 1024
#define DBL_MIN 2.2250738585072014e-308
#define DBL_MAX 1.7976931348623157e+308
#define DBL_EPSILON 2.2204460492503131e-16
#define HUGE_VAL (DBL_MAX * 2)
#define HUGE_VALF ((float) HUGE_VAL)

#define PRId8 "d"
#define PRIu8 "u"
#define PRIx8 "x"
#define PRId16 "d"
#define PRIu16 "u"
#define PRIx16 "x"
#define PRId32 "d"
#define PRIi32 "i"
#define PRIo32 "o"
#define PRIu32 "u"
#define PRIx32 "x"
#define PRIX32 "X"
#define PRId64 "ld"
#define PRIi64 "li"
#define PRIo64 "lo"
#define PRIu64 "lu"
#define PRIx64 "lx"
#define PRIX64 "lX"
#define PRIdMAX "ld"
#define PRIuMAX "lu"
#define PRIxMAX "lx"
#define PRIdPTR "ld"
#define PRIuPTR "lu"
#define PRIxPTR "lx"
#define SCNd8 "hhd"
#define SCNu8 "hhu"
#define SCNx8 "hhx"
#define SCNd16 "hd"
#define SCNu16 "hu"
#define SCNx16 "hx"
#define SCNd32 "d"
#define SCNi32 "i"
#define SCNo32 "o"
#define SCNu32 "u"
#define SCNx32 "x"
#define SCNd64 "ld"
#define SCNi64 "li"
#define SCNo64 "lo"
#define SCNu64 "lu"
#define SCNx64 "lx"
#define SCNdMAX "ld"
#define SCNuMAX "lu"
#define SCNxMAX "lx"

#define offsetof(type, member) ((size_t) &((type *) 0)->member)

/* Each variable argument takes a slot of 8 bytes. `va_arg` is built in. */
typedef long *va_list;
#define va_start(list, last) (list = __arguments())
#define va_copy(to, from) (to = from)
#define va_end(list) ((void) 0)

int errno;

/* Natives, which the machine implements. With a count of 0 they touch no memory, so the pointer
   may be null; and `memchr` reads no further than its first match. */

/* The memory is zeroed, and the result is never null. */
void *malloc(size_t size);
void *realloc(void *block, size_t size);
char *strdup(const char *text);
size_t strlen(const char *text);
int strcmp(const char *a, const char *b);
int strncmp(const char *a, const char *b, size_t most);
int strcasecmp(const char *a, const char *b);
int strncasecmp(const char *a, const char *b, size_t most);
char *strchr(const char *text, int c);
char *strrchr(const char *text, int c);
char *strstr(const char *text, const char *part);
size_t strspn(const char *text, const char *set);
size_t strcspn(const char *text, const char *set);
int memcmp(const void *a, const void *b, size_t size);
void *memchr(const void *block, int c, size_t size);
void *memmove(void *to, const void *from, size_t size);
void *memset(void *block, int c, size_t size);
int tolower(int c);
int toupper(int c);
int vsnprintf(char *to, size_t size, const char *format, va_list list);
/* The variable arguments of the calling function. */
long *__arguments(void);
/* `vsscanf`, which also tells how many bytes it consumed. */
int __scan(const char *text, const char *format, va_list list, long *used);
/* The values of `strtol`, `strtoul` and `strtod`. `facts[0]` gets the number of bytes used, and
   `facts[1]` whether the number is out of range. */
unsigned long __integer(const char *text, int base, int is_signed, long facts[2]);
double __floating(const char *text, long facts[2]);
/* 1 if the character is in any of the classes, else 0. */
int __has_class(int c, int mask);
double __math(int which, double a, double b);

/* ctype.h */

enum {
  __UPPER = 1, __LOWER = 2, __DIGIT = 4, __SPACE = 8, __PUNCT = 16, __CNTRL = 32, __BLANK = 64,
  __XDIGIT = 128, __SPACE_CHARACTER = 256,
  __ALPHA = __UPPER | __LOWER, __ALNUM = __ALPHA | __DIGIT, __GRAPH = __ALNUM | __PUNCT
};

int isupper(int c) { return __has_class(c, __UPPER); }
int islower(int c) { return __has_class(c, __LOWER); }
int isdigit(int c) { return __has_class(c, __DIGIT); }
int isspace(int c) { return __has_class(c, __SPACE); }
int ispunct(int c) { return __has_class(c, __PUNCT); }
int iscntrl(int c) { return __has_class(c, __CNTRL); }
int isblank(int c) { return __has_class(c, __BLANK); }
int isxdigit(int c) { return __has_class(c, __XDIGIT); }
int isalpha(int c) { return __has_class(c, __ALPHA); }
int isalnum(int c) { return __has_class(c, __ALNUM); }
int isgraph(int c) { return __has_class(c, __GRAPH); }
int isprint(int c) { return __has_class(c, __GRAPH | __SPACE_CHARACTER); }
int isascii(int c) { return (c & ~127) == 0; }
int toascii(int c) { return c & 127; }

/* string.h and strings.h */

size_t __length_within(const char *text, size_t most)
{
  const char *end = (const char *) memchr(text, 0, most);
  return end ? (size_t) (end - text) : most;
}

/* Copies `length` bytes and a NUL. */
char *__copy_text(char *to, const char *from, size_t length)
{
  memmove(to, from, length);
  to[length] = 0;
  return to;
}

char *__copy_truncated(char *to, const char *from, size_t size)
{
  return size ? __copy_text(to, from, __length_within(from, size - 1)) : to;
}

char *__find_bytes(const char *text, size_t length, const char *part, size_t part_length)
{
  if (part_length == 0) return (char *) text;
  while (length >= part_length) {
    char *start = (char *) memchr(text, *part, length - part_length + 1);
    if (!start || memcmp(start, part, part_length) == 0) return start;
    length -= start + 1 - text;
    text = start + 1;
  }
  return 0;
}

char *__next_token(char *text, const char *separators, char **rest)
{
  char *start = text ? text : *rest;
  start += strspn(start, separators);
  *rest = start + strcspn(start, separators);
  if (*rest == start) return 0;
  if (**rest) *(*rest)++ = 0;
  return start;
}

void *memcpy(void *to, const void *from, size_t size) { return memmove(to, from, size); }
void bcopy(const void *from, void *to, size_t size) { memmove(to, from, size); }
void bzero(void *block, size_t size) { memset(block, 0, size); }
int bcmp(const void *a, const void *b, size_t size) { return memcmp(a, b, size); }
size_t strnlen(const char *text, size_t most) { return __length_within(text, most); }
int strcoll(const char *a, const char *b) { return strcmp(a, b); }
int stricmp(const char *a, const char *b) { return strcasecmp(a, b); }
int strnicmp(const char *a, const char *b, size_t most) { return strncasecmp(a, b, most); }
char *index(const char *text, int c) { return strchr(text, c); }
char *rindex(const char *text, int c) { return strrchr(text, c); }
char *strcpy(char *to, const char *from) { return (char *) memmove(to, from, strlen(from) + 1); }

void *mempcpy(void *to, const void *from, size_t size)
{
  return (char *) memmove(to, from, size) + size;
}

char *stpcpy(char *to, const char *from)
{
  size_t length = strlen(from);
  return __copy_text(to, from, length) + length;
}

char *strncpy(char *to, const char *from, size_t size)
{
  size_t length = __length_within(from, size);
  memmove(to, from, length);
  memset(to + length, 0, size - length);
  return to;
}

char *strcat(char *to, const char *from)
{
  memmove(to + strlen(to), from, strlen(from) + 1);
  return to;
}

char *strncat(char *to, const char *from, size_t most)
{
  __copy_text(to + strlen(to), from, __length_within(from, most));
  return to;
}

size_t strlcpy(char *to, const char *from, size_t size)
{
  __copy_truncated(to, from, size);
  return strlen(from);
}

size_t strlcat(char *to, const char *from, size_t size)
{
  size_t length = __length_within(to, size);
  __copy_truncated(to + length, from, size - length);
  return length + strlen(from);
}

char *strndup(const char *text, size_t most)
{
  size_t length = __length_within(text, most);
  return (char *) memmove(malloc(length + 1), text, length);
}

char *strpbrk(const char *text, const char *set)
{
  text += strcspn(text, set);
  return *text ? (char *) text : 0;
}

char *strchrnul(const char *text, int c)
{
  char *found = strchr(text, c);
  return found ? found : (char *) text + strlen(text);
}

char *strcasestr(const char *text, const char *part)
{
  size_t length = strlen(part);
  for (; strncasecmp(text, part, length) != 0; text++)
    if (!*text) return 0;
  return (char *) text;
}

void *memmem(const void *block, size_t size, const void *part, size_t part_size)
{
  return __find_bytes((const char *) block, size, (const char *) part, part_size);
}

char *strtok_r(char *text, const char *separators, char **rest)
{
  return __next_token(text, separators, rest);
}

char *strtok(char *text, const char *separators)
{
  static char *rest;
  return __next_token(text, separators, &rest);
}

char *strsep(char **rest, const char *separators)
{
  char *start = *rest;
  if (start) {
    char *end = start + strcspn(start, separators);
    *rest = *end ? end + 1 : 0;
    *end = 0;
  }
  return start;
}

/* stdio.h, without streams */

int __print_new(char **to, const char *format, va_list list)
{
  va_list again;
  va_copy(again, list);
  int length = vsnprintf(0, 0, format, again);
  va_end(again);
  if (length < 0) return length;
  *to = (char *) malloc(length + 1UL);
  return vsnprintf(*to, length + 1UL, format, list);
}

int vasprintf(char **to, const char *format, va_list list) { return __print_new(to, format, list); }

int vsprintf(char *to, const char *format, va_list list)
{
  return vsnprintf(to, INT_MAX, format, list);
}

int vsscanf(const char *text, const char *format, va_list list)
{
  long used;
  return __scan(text, format, list, &used);
}

int sprintf(char *to, const char *format, ...)
{
  return vsnprintf(to, INT_MAX, format, __arguments());
}

int snprintf(char *to, size_t size, const char *format, ...)
{
  return vsnprintf(to, size, format, __arguments());
}

int asprintf(char **to, const char *format, ...) { return __print_new(to, format, __arguments()); }

int sscanf(const char *text, const char *format, ...)
{
  long used;
  return __scan(text, format, __arguments(), &used);
}

/* math.h, which does not set `errno` */

double floor(double x) { return __math(0, x, 0); }
double ceil(double x) { return __math(1, x, 0); }
double pow(double x, double y) { return __math(2, x, y); }
double fmod(double x, double y) { return __math(3, x, y); }
double sqrt(double x) { return __math(4, x, 0); }
double exp(double x) { return __math(5, x, 0); }
double log(double x) { return __math(6, x, 0); }
double log10(double x) { return __math(7, x, 0); }
double round(double x) { return __math(8, x, 0); }
double trunc(double x) { return __math(9, x, 0); }
/* Subtracting from 0, unlike negating, gives +0 for both zeros. */
long lround(double x) { return (long) __math(8, x, 0); }
double fabs(double x) { return x <= 0 ? 0 - x : x; }
float fabsf(float x) { return x <= 0 ? 0 - x : x; }
int isinf(double x) { return (x > DBL_MAX) - (x < -DBL_MAX); }
int isfinite(double x) { return x >= -DBL_MAX && x <= DBL_MAX; }
int isnan(double x) { return !(x <= HUGE_VAL); }

/* Only the powers of two from -1074 to 1023 are doubles, so others are applied in parts. The
   smallest comes last, so that the result is rounded only once. */
double ldexp(double x, int exponent)
{
  if (x == 0 || x < -DBL_MAX || x > DBL_MAX) return x;
  if (exponent < -1074) return x * __math(2, 2, exponent + 1074) * __math(2, 2, -1074);
  if (exponent > 2046) return x * 0x1p1023 * 0x1p1023 * __math(2, 2, exponent - 2046);
  if (exponent > 1023) return x * 0x1p1023 * __math(2, 2, exponent - 1023);
  return x * __math(2, 2, exponent);
}

/* stdlib.h and inttypes.h: numbers */

/* As `__floating`. Rounding its double would round twice, so the text is read again. */
float __single(const char *text, long facts[2])
{
  double wide = __floating(text, facts);
  float value = 0;
  long slot = (long) &value, used;
  __scan(__copy_text((char *) malloc(facts[0] + 1), text, facts[0]), "%f", &slot, &used);
  int is_tiny = value > -FLT_MIN && value < FLT_MIN;
  int is_huge = value < -FLT_MAX || value > FLT_MAX;
  if ((is_tiny || is_huge) && value != wide) facts[1] = 1;
  return value;
}

void __report_conversion(const char *text, char **end, const long facts[2])
{
  if (end) *end = (char *) text + facts[0];
  if (facts[1]) errno = ERANGE;
}

unsigned long __to_integer(const char *text, char **end, int base, int is_signed)
{
  if (base < 0 || base == 1 || base > 36) {
    errno = EINVAL;
    return 0;
  }
  long facts[2];
  unsigned long value = __integer(text, base, is_signed, facts);
  __report_conversion(text, end, facts);
  return value;
}

double __to_double(const char *text, char **end)
{
  long facts[2];
  double value = __floating(text, facts);
  __report_conversion(text, end, facts);
  return value;
}

float strtof(const char *text, char **end)
{
  long facts[2];
  float value = __single(text, facts);
  __report_conversion(text, end, facts);
  return value;
}

double strtod(const char *s, char **end) { return __to_double(s, end); }
long double strtold(const char *s, char **end) { return __to_double(s, end); }
long strtol(const char *s, char **end, int base) { return __to_integer(s, end, base, 1); }
long strtoll(const char *s, char **end, int base) { return __to_integer(s, end, base, 1); }
long strtoq(const char *s, char **end, int base) { return __to_integer(s, end, base, 1); }
long strtoimax(const char *s, char **end, int base) { return __to_integer(s, end, base, 1); }
uintmax_t strtoul(const char *s, char **end, int base) { return __to_integer(s, end, base, 0); }
uintmax_t strtoull(const char *s, char **end, int base) { return __to_integer(s, end, base, 0); }
uintmax_t strtouq(const char *s, char **end, int base) { return __to_integer(s, end, base, 0); }
uintmax_t strtoumax(const char *s, char **end, int base) { return __to_integer(s, end, base, 0); }
int atoi(const char *text) { return (int) __to_integer(text, 0, 10, 1); }
long atol(const char *text) { return __to_integer(text, 0, 10, 1); }
long atoll(const char *text) { return __to_integer(text, 0, 10, 1); }
double atof(const char *text) { return __to_double(text, 0); }

int abs(int n) { return n < 0 ? -n : n; }
long labs(long n) { return n < 0 ? -n : n; }
long llabs(long n) { return n < 0 ? -n : n; }
long imaxabs(long n) { return n < 0 ? -n : n; }

/* stdlib.h: memory, searching and sorting */

int __is_too_large(size_t count, size_t size)
{
  if (size == 0 || count <= SIZE_MAX / size) return 0;
  errno = ENOMEM;
  return 1;
}

void *alloca(size_t size) { return malloc(size); }

void *calloc(size_t count, size_t size)
{
  return __is_too_large(count, size) ? NULL : malloc(count * size);
}

void *reallocarray(void *block, size_t count, size_t size)
{
  return __is_too_large(count, size) ? NULL : realloc(block, count * size);
}

void *bsearch(const void *key, const void *items, size_t count, size_t size,
              int (*compare)(const void *, const void *))
{
  size_t low = 0, high = count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    char *item = (char *) items + middle * size;
    int order = compare(key, item);
    if (order == 0) return item;
    if (order < 0) high = middle;
    else low = middle + 1;
  }
  return NULL;
}

/* Merges runs of 1, 2, 4... items. Equal items keep their order, as they do with glibc. */
void qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
  size_t total = count * size;
  char *from = (char *) items, *merged = (char *) malloc(total);
  for (size_t run = size; run < total; run *= 2) {
    for (size_t at = 0; at < total;) {
      size_t middle = at + run < total ? at + run : total;
      size_t end = middle + run < total ? middle + run : total;
      for (size_t left = at, right = middle; at < end; at += size) {
        int is_left = right == end || (left < middle && compare(from + left, from + right) <= 0);
        memmove(merged + at, from + (is_left ? left : right), size);
        if (is_left) left += size;
        else right += size;
      }
    }
    memmove(items, merged, total);
  }
}

/* For the macros that many projects have in a header of their own. */

int __streq(const char *a, const char *b) { return strcmp(a, b) == 0; }
long __min(long a, long b) { return b < a ? b : a; }
long __max(long a, long b) { return a < b ? b : a; }

/* The program has no environment and no terminal. */

char *getenv(const char *name) { return 0; }
int isatty(int descriptor) { return 0; }

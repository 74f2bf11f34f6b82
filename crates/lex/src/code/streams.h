/* The standard functions that read, for a scanner that does so itself. Every stream is the input. */

typedef struct { char unused; } FILE;
FILE __yy_file, *stdin = &__yy_file;

/* A file that was named. For the standard input, many scanners would turn to a line editor. */
FILE __yy_named_file, *yyin = &__yy_named_file;

FILE *fopen(const char *name, const char *mode) { return &__yy_file; }
FILE *freopen(const char *name, const char *mode, FILE *file) { return &__yy_file; }
int fileno(FILE *file) { return 0; }
int ferror(FILE *file) { return 0; }
int feof(FILE *file) { return __yy_has_ended(); }

int getchar(void) { return __yy_get(); }
int getchar_unlocked(void) { return __yy_get(); }
int getc(FILE *file) { return __yy_get(); }
int getc_unlocked(FILE *file) { return __yy_get(); }
int fgetc(FILE *file) { return __yy_get(); }

int ungetc(int c, FILE *file)
{
  if (c == EOF) return EOF;
  __yy_unget(c);
  return (unsigned char) c;
}

ssize_t read(int descriptor, void *to, size_t most) { return __yy_read(to, most, EOF); }

size_t fread(void *to, size_t size, size_t count, FILE *file)
{
  return size ? __yy_read(to, size * count, EOF) / size : 0;
}

char *fgets(char *to, int size, FILE *file)
{
  long length = __yy_read(to, size - 1, '\n');
  if (length == 0) return 0;
  to[length] = 0;
  return to;
}

/* An allocation grows as it is written to. */
ssize_t getline(char **line, size_t *size, FILE *file)
{
  if (!*line) *line = (char *) malloc(1);
  long length = __yy_read(*line, INT_MAX, '\n');
  (*line)[length] = 0;
  *size = length + 1;
  return length ? length : EOF;
}

char *__yy_whole_input(void)
{
  char *text = (char *) malloc(1);
  text[__yy_read(text, INT_MAX, EOF)] = 0;
  return text;
}

/* Looks at more and more of what is to come, until the conversions stop short of its end. */
int __yy_scan_stream(const char *format, va_list list)
{
  static char ahead[1];
  for (long most = 256, used;; most *= 2) {
    long length = __yy_peek(ahead, most);
    ahead[length] = 0;
    int result = __scan(ahead, format, list, &used);
    if (used == most) continue;
    while (used-- > 0) __yy_get();
    return result;
  }
}

int scanf(const char *format, ...) { return __yy_scan_stream(format, __arguments()); }
int fscanf(FILE *file, const char *format, ...) { return __yy_scan_stream(format, __arguments()); }

#ifdef __cplusplus
struct istream {
  int get() { return __yy_get(); }
  istream &get(char &c)
  {
    int next = __yy_get();
    if (next != EOF) c = next;
    return *this;
  }
  int peek() { return ungetc(__yy_get(), stdin); }
  istream &putback(char c) { __yy_unget(c); return *this; }
  istream &unget() { __yy_unget(EOF); return *this; }
  bool eof() const { return __yy_has_ended(); }
  bool fail() const { return __yy_has_ended(); }
  bool good() const { return !__yy_has_ended(); }
  explicit operator bool() const { return !__yy_has_ended(); }
};

istream cin;
#endif

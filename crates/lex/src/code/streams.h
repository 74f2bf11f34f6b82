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

off_t lseek(int descriptor, off_t offset, int whence) { return __yy_seek(offset, whence); }
int fseek(FILE *file, long offset, int whence) { return __yy_seek(offset, whence) < 0 ? -1 : 0; }
long ftell(FILE *file) { return __yy_seek(0, SEEK_CUR); }
void rewind(FILE *file) { __yy_seek(0, SEEK_SET); }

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
  bool __has_failed = false;

  bool eof() const { return __yy_has_ended(); }
  bool fail() const { return __has_failed; }
  bool good() const { return !eof() && !fail(); }
  explicit operator bool() const { return !fail(); }
  void clear() { __has_failed = false; }
  istream &__check(bool is_done)
  {
    __has_failed = __has_failed || !is_done;
    return *this;
  }

  int get()
  {
    int next = __yy_get();
    __check(next != EOF);
    return next;
  }
  istream &get(char &c)
  {
    int next = get();
    if (next != EOF) c = next;
    return *this;
  }
  int peek() { return ungetc(__yy_get(), stdin); }
  istream &putback(char c)
  {
    if (!fail()) __yy_unget(c);
    return *this;
  }
  istream &unget()
  {
    if (!fail()) __yy_unget(EOF);
    return *this;
  }
  istream &ignore(long most = 1, int last = EOF)
  {
    for (int next; most-- > 0 && (next = __yy_get()) != EOF && next != last;) {}
    return *this;
  }

  istream &operator>>(char &c) { return __check(scanf(" %c", &c) == 1); }
  istream &operator>>(int &n) { return __check(scanf("%d", &n) == 1); }
  istream &operator>>(long &n) { return __check(scanf("%ld", &n) == 1); }
  istream &operator>>(double &x) { return __check(scanf("%lf", &x) == 1); }
  istream &operator>>(string &word)
  {
    char *text = static_cast<char *>(malloc(1));
    if (__check(scanf("%s", text) == 1)) word = text;
    return *this;
  }
};

istream cin;

istream &getline(istream &in, string &line, char last = '\n')
{
  line.reserve(1);
  long length = __yy_read(line.__chars, INT_MAX, last);
  line.__set_length(length - (length > 0 && !in.eof()));
  if (line.__capacity < line.__length) line.__capacity = line.__length;
  return in.__check(length > 0);
}
#endif

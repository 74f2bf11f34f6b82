// `string`, `string_view`, and their conversions to and from numbers. See standard.hpp.

// All that only reads characters, as the base of both classes. A C string converts to it too, so
// one parameter of this type stands for three of the standard's overloads.
struct __text {
  typedef char value_type;
  typedef size_t size_type;
  typedef char *iterator;
  typedef char *const_iterator;
  typedef __reversed<char *, char> reverse_iterator;
  typedef __reversed<char *, char> const_reverse_iterator;
  static const size_t npos = SIZE_MAX;

  // May be null when the length is 0.
  char *__chars = nullptr;
  size_t __length = 0;

  __text() {}
  __text(const char *chars) : __chars(const_cast<char *>(chars)), __length(strlen(chars)) {}
  __text(const char *chars, size_t n) : __chars(const_cast<char *>(chars)), __length(n) {}

  size_t size() const { return __length; }
  size_t length() const { return __length; }
  bool empty() const { return __length == 0; }
  char *data() const { return __chars ? __chars : const_cast<char *>(""); }
  char &operator[](size_t i) const { return __chars ? __chars[i] : *data(); }
  char &front() const { return __chars[0]; }
  char &back() const { return __chars[__length - 1]; }
  char &at(size_t i) const
  {
    if (i >= __length) throw "string: out of range";
    return __chars[i];
  }

  char *begin() const { return data(); }
  char *end() const { return data() + __length; }
  char *cbegin() const { return begin(); }
  char *cend() const { return end(); }
  reverse_iterator rbegin() const { return reverse_iterator(end()); }
  reverse_iterator rend() const { return reverse_iterator(begin()); }
  reverse_iterator crbegin() const { return rbegin(); }
  reverse_iterator crend() const { return rend(); }

  // At most `n` characters from `pos` on.
  __text __part(size_t pos, size_t n) const
  {
    if (pos > __length) throw "string: out of range";
    return __text(data() + pos, n < __length - pos ? n : __length - pos);
  }
  size_t copy(char *to, size_t n, size_t pos = 0) const
  {
    __text part = __part(pos, n);
    memmove(to, part.__chars, part.__length);
    return part.__length;
  }

  int compare(const __text &other) const
  {
    size_t shared = __length < other.__length ? __length : other.__length;
    int order = memcmp(__chars, other.__chars, shared);
    return order ? order : (int) (__length - other.__length);
  }
  int compare(size_t pos, size_t n, const __text &s) const { return __part(pos, n).compare(s); }
  int compare(size_t pos, size_t n, const char *s, size_t s_n) const
  {
    return __part(pos, n).compare(__text(s, s_n));
  }
  int compare(size_t pos, size_t n, const __text &s, size_t s_pos, size_t s_n) const
  {
    return __part(pos, n).compare(s.__part(s_pos, s_n));
  }

  bool starts_with(char c) const { return __length && __chars[0] == c; }
  bool ends_with(char c) const { return __length && back() == c; }
  bool contains(char c) const { return memchr(__chars, c, __length) != nullptr; }
  bool starts_with(const __text &s) const
  {
    return s.__length <= __length && memcmp(__chars, s.__chars, s.__length) == 0;
  }
  bool ends_with(const __text &s) const
  {
    return s.__length <= __length && memcmp(end() - s.__length, s.__chars, s.__length) == 0;
  }
  bool contains(const __text &s) const { return find(s) != npos; }

  size_t find(const char *s, size_t pos, size_t n) const
  {
    if (pos > __length) return npos;
    const char *found = __find_bytes(data() + pos, __length - pos, s, n);
    return found ? (size_t) (found - data()) : npos;
  }
  size_t rfind(const char *s, size_t pos, size_t n) const
  {
    if (n > __length) return npos;
    size_t i = pos < __length - n ? pos : __length - n;
    // Counting down past 0 gives `npos`.
    while (i != npos && memcmp(data() + i, s, n) != 0) i--;
    return i;
  }
  // The nearest character from `pos` on that is in the set, or that is not.
  size_t __first(const __text &chars, size_t pos, bool is_in) const
  {
    for (; pos < __length; pos++)
      if (chars.contains(__chars[pos]) == is_in) return pos;
    return npos;
  }
  // The same, going backwards.
  size_t __last(const __text &chars, size_t pos, bool is_in) const
  {
    size_t i = pos < __length ? pos : __length - 1;
    while (i != npos && chars.contains(__chars[i]) != is_in) i--;
    return i;
  }

  size_t find(char c, size_t pos = 0) const { return find(&c, pos, 1); }
  size_t find(const __text &s, size_t pos = 0) const { return find(s.__chars, pos, s.__length); }
  size_t rfind(char c, size_t pos = npos) const { return rfind(&c, pos, 1); }
  size_t rfind(const __text &s, size_t pos = npos) const
  {
    return rfind(s.__chars, pos, s.__length);
  }
  size_t find_first_of(char c, size_t pos = 0) const { return find(&c, pos, 1); }
  size_t find_first_of(const __text &s, size_t pos = 0) const { return __first(s, pos, true); }
  size_t find_last_of(char c, size_t pos = npos) const { return rfind(&c, pos, 1); }
  size_t find_last_of(const __text &s, size_t pos = npos) const { return __last(s, pos, true); }
  size_t find_first_not_of(const __text &s, size_t pos = 0) const { return __first(s, pos, false); }
  size_t find_first_not_of(char c, size_t pos = 0) const
  {
    return __first(__text(&c, 1), pos, false);
  }
  size_t find_last_not_of(const __text &s, size_t pos = npos) const
  {
    return __last(s, pos, false);
  }
  size_t find_last_not_of(char c, size_t pos = npos) const
  {
    return __last(__text(&c, 1), pos, false);
  }
};

bool operator==(const __text &a, const __text &b)
{
  return a.__length == b.__length && memcmp(a.__chars, b.__chars, a.__length) == 0;
}
bool operator!=(const __text &a, const __text &b) { return !(a == b); }
bool operator<(const __text &a, const __text &b) { return a.compare(b) < 0; }
bool operator>(const __text &a, const __text &b) { return a.compare(b) > 0; }
bool operator<=(const __text &a, const __text &b) { return a.compare(b) <= 0; }
bool operator>=(const __text &a, const __text &b) { return a.compare(b) >= 0; }

struct string_view : __text {
  string_view() {}
  string_view(const char *chars) : __text(chars) {}
  string_view(const char *chars, size_t n) : __text(chars, n) {}
  string_view(const __text &s) : __text(s.__chars, s.__length) {}

  string_view substr(size_t pos = 0, size_t n = npos) const { return string_view(__part(pos, n)); }
  void remove_prefix(size_t n) { __chars += n; __length -= n; }
  void remove_suffix(size_t n) { __length -= n; }
};

// It owns its characters, and keeps a NUL after them.
//
// Its iterators are pointers, so a literal 0, as in `erase(0)`, fits both a position and an
// iterator. The position is meant, and its overload comes first.
struct string : __text {
  // How many characters fit, apart from the NUL.
  size_t __capacity = 0;

  string() {}
  string(const string &s) : __text() { append(s.__chars, s.__length); }
  string(const char *s) { append(s, strlen(s)); }
  explicit string(const string_view &s) { append(s.__chars, s.__length); }
  string(const char *s, size_t n) { append(s, n); }
  string(const string &s, size_t pos) { append(s, pos, npos); }
  string(const __text &s, size_t pos, size_t n) { append(s, pos, n); }
  string(size_t n, char c) { append(n, c); }
  string(const char *first, const char *last) { append(first, last); }
  string(reverse_iterator first, reverse_iterator last)
  {
    for (; first != last; ++first) push_back(*first);
  }

  const char *c_str() const { return data(); }
  string substr(size_t pos = 0, size_t n = npos) const { return string(*this, pos, n); }
  void swap(string &other) { __swap_bytes(this, &other); }
  void shrink_to_fit() {}
  void reserve(size_t n)
  {
    if (n <= __capacity) return;
    __capacity = n < 2 * __capacity + 15 ? 2 * __capacity + 15 : n;
    __chars = static_cast<char *>(memmove(malloc(__capacity + 1), __chars, __length));
  }
  void __set_length(size_t n)
  {
    __length = n;
    if (__chars) __chars[n] = 0;
  }
  // Makes room for `n` more characters, and gives where they go.
  char *__extend(size_t n)
  {
    if (__length + n > __capacity) reserve(__length + n);
    __set_length(__length + n);
    return end() - n;
  }

  void clear() { __set_length(0); }
  void pop_back() { __set_length(__length - 1); }
  void push_back(char c)
  {
    if (__length == __capacity) reserve(__length + 1);
    __chars[__length++] = c;
    __chars[__length] = 0;
  }
  void resize(size_t n, char c = 0)
  {
    if (n > __length) append(n - __length, c);
    else __set_length(n);
  }

  string &append(const char *s, size_t n) { memmove(__extend(n), s, n); return *this; }
  string &append(size_t n, char c) { memset(__extend(n), c, n); return *this; }
  string &append(const __text &s) { return append(s.__chars, s.__length); }
  string &append(const string &s, size_t pos) { return append(s.__part(pos, npos)); }
  string &append(const __text &s, size_t pos, size_t n) { return append(s.__part(pos, n)); }
  string &append(const char *first, const char *last) { return append(first, last - first); }
  string &operator+=(char c) { push_back(c); return *this; }
  string &operator+=(const char *s) { return append(s, strlen(s)); }
  string &operator+=(const __text &s) { return append(s.__chars, s.__length); }

  string &assign(const char *s, size_t n)
  {
    reserve(n);
    memmove(__chars, s, n);
    __set_length(n);
    return *this;
  }
  string &assign(size_t n, char c) { clear(); return append(n, c); }
  string &assign(const __text &s) { return assign(s.__chars, s.__length); }
  string &assign(const string &s, size_t pos) { return assign(s.__part(pos, npos)); }
  string &assign(const __text &s, size_t pos, size_t n) { return assign(s.__part(pos, n)); }
  string &assign(const char *first, const char *last) { return assign(first, last - first); }
  string &operator=(const string &s) { assign(s.__chars, s.__length); return *this; }
  string &operator=(const string_view &s) { assign(s.__chars, s.__length); return *this; }
  string &operator=(const char *s) { assign(s, strlen(s)); return *this; }
  string &operator=(char c) { assign(&c, 1); return *this; }

  string &replace(size_t pos, size_t n, const __text &s)
  {
    // The new end is put together apart, since `s` may be a part of this string.
    string tail(s.__chars, s.__length);
    tail.append(*this, pos + __part(pos, n).__length, npos);
    __set_length(pos);
    return append(tail.__chars, tail.__length);
  }
  string &replace(size_t pos, size_t n, const char *s, size_t s_n)
  {
    return replace(pos, n, __text(s, s_n));
  }
  string &replace(size_t pos, size_t n, size_t times, char c)
  {
    return replace(pos, n, string(times, c));
  }
  string &replace(size_t pos, size_t n, const __text &s, size_t s_pos, size_t s_n)
  {
    return replace(pos, n, s.__part(s_pos, s_n));
  }
  string &replace(const char *first, const char *last, const __text &s)
  {
    return replace(first - data(), last - first, s);
  }

  string &insert(size_t pos, const __text &s) { return replace(pos, 0, s); }
  string &insert(size_t pos, const char *s, size_t n) { return replace(pos, 0, __text(s, n)); }
  string &insert(size_t pos, size_t times, char c) { return replace(pos, 0, string(times, c)); }
  string &insert(size_t pos, const __text &s, size_t s_pos, size_t s_n)
  {
    return replace(pos, 0, s.__part(s_pos, s_n));
  }
  char *insert(const char *where, char c) { return insert(where, &c, &c + 1); }
  char *insert(const char *where, const char *first, const char *last)
  {
    size_t pos = where - data();
    return replace(pos, 0, __text(first, last - first)).data() + pos;
  }

  string &erase(size_t pos = 0, size_t n = npos)
  {
    __text part = __part(pos, n);
    erase(part.begin(), part.end());
    return *this;
  }
  char *erase(char *where) { return erase(where, where + 1); }
  char *erase(char *first, const char *last)
  {
    memmove(first, last, end() - last);
    __set_length(__length - (last - first));
    return first;
  }
};

string operator+(const __text &a, const __text &b)
{
  string sum(a.__chars, a.__length);
  sum.append(b.__chars, b.__length);
  return sum;
}
string operator+(const __text &a, char b) { return a + __text(&b, 1); }
string operator+(char a, const __text &b) { return __text(&a, 1) + b; }

string move(string &s)
{
  string taken;
  taken.swap(s);
  return taken;
}

// Numbers. To the machine, `long long` is `long`.

string __printed(const char *format, ...)
{
  char *chars;
  __print_new(&chars, format, __arguments());
  return string(chars);
}

string to_string(int n) { return __printed("%d", n); }
string to_string(unsigned n) { return __printed("%u", n); }
string to_string(long n) { return __printed("%ld", n); }
string to_string(unsigned long n) { return __printed("%lu", n); }
string to_string(double x) { return __printed("%f", x); }

void __check_conversion(const long facts[2], size_t *used)
{
  if (facts[0] == 0) throw "string: not a number";
  if (facts[1]) throw "string: number out of range";
  if (used) *used = facts[0];
}

unsigned long __checked_integer(const string &s, size_t *used, int base, int is_signed)
{
  long facts[2];
  unsigned long value = __integer(s.c_str(), base, is_signed, facts);
  __check_conversion(facts, used);
  return value;
}

int stoi(const string &s, size_t *used = nullptr, int base = 10)
{
  long facts[2];
  long value = __integer(s.c_str(), base, 1, facts);
  if (value < INT_MIN || value > INT_MAX) facts[1] = 1;
  __check_conversion(facts, used);
  return (int) value;
}

long stol(const string &s, size_t *used = nullptr, int base = 10)
{
  return __checked_integer(s, used, base, 1);
}

long stoll(const string &s, size_t *used = nullptr, int base = 10)
{
  return __checked_integer(s, used, base, 1);
}

unsigned long stoul(const string &s, size_t *used = nullptr, int base = 10)
{
  return __checked_integer(s, used, base, 0);
}

unsigned long stoull(const string &s, size_t *used = nullptr, int base = 10)
{
  return __checked_integer(s, used, base, 0);
}

double stod(const string &s, size_t *used = nullptr)
{
  long facts[2];
  double value = __floating(s.c_str(), facts);
  __check_conversion(facts, used);
  return value;
}

float stof(const string &s, size_t *used = nullptr)
{
  long facts[2];
  float value = __single(s.c_str(), facts);
  __check_conversion(facts, used);
  return value;
}

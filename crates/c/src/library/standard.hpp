// The C++ library, read after standard.h. This file has the small classes; algorithms.hpp,
// string.hpp, sequences.hpp and maps.hpp follow it, in that order.
//
// All five keep to the C++ that the machine runs, which makes them unusual in a few ways:
//
// - There are no namespaces, so names that are not the standard's start with `__`.
// - Memory is garbage collected. Nothing is freed, and an old buffer stays readable, so
//   `v.push_back(v[0])` needs no care.
// - There is no placement new. Every class is valid and empty when all its bytes are zero, and
//   may be moved by `memmove`. An element is made by assigning to zeroed memory.
// - A class with no `operator=` is assigned by its copy constructor.
// - Methods cannot be overloaded on `const`, so one method serves both uses.
// - There are no exception classes. A message is thrown instead.
//
// Calling a method that is missing makes its object unknown, which is safe. So a method is either
// as the standard has it or left out.

// The machine fills in these two members for a braced list.
template <class T> struct initializer_list {
  const T *items = nullptr;
  size_t count = 0;

  const T *begin() const { return items; }
  const T *end() const { return items + count; }
  size_t size() const { return count; }
};

// Unlike `swap` it copies no elements, so pointers to them stay valid.
template <class T> void __swap_bytes(T *a, T *b)
{
  char kept[sizeof(T)];
  memmove(kept, a, sizeof(T));
  memmove(a, b, sizeof(T));
  memmove(b, kept, sizeof(T));
}

template <class T> void swap(T &a, T &b)
{
  T kept = a;
  a = b;
  b = kept;
}

// The result is copied. Strings and vectors have overloads that leave them empty.
template <class T> T &move(T &value) { return value; }
template <class T> const T &min(const T &a, const T &b) { return b < a ? b : a; }
template <class T> const T &max(const T &a, const T &b) { return a < b ? b : a; }

template <class T> const T &clamp(const T &value, const T &low, const T &high)
{
  return value < low ? low : high < value ? high : value;
}

// Without a type, they take anything.
template <class T = void> struct less {
  template <class A, class B> bool operator()(const A &a, const B &b) const { return a < b; }
};

template <class T = void> struct greater {
  template <class A, class B> bool operator()(const A &a, const B &b) const { return b < a; }
};

template <class T> struct numeric_limits {
  static bool __can_hold(double value) { return T(value) == value; }
  static bool __is_floating() { return __can_hold(0.5); }
  static bool __is_signed() { return __can_hold(-1); }
  static bool __is_single() { return sizeof(T) == sizeof(float); }

  static T max()
  {
    if (__is_floating()) return __is_single() ? FLT_MAX : DBL_MAX;
    return static_cast<T>(ULONG_MAX >> (64 - 8 * sizeof(T) + __is_signed()));
  }
  static T lowest() { return __is_floating() ? -max() : __is_signed() ? -max() - 1 : 0; }
  static T min()
  {
    if (__is_floating()) return __is_single() ? FLT_MIN : DBL_MIN;
    return lowest();
  }
};

template <class A, class B> struct pair {
  typedef A first_type;
  typedef B second_type;

  A first;
  B second;

  pair() : first(), second() {}
  pair(const A &a, const B &b) : first(a), second(b) {}
  template <class C, class D>
  pair(const pair<C, D> &other) : first(other.first), second(other.second) {}

  bool operator==(const pair &other) const
  {
    return first == other.first && second == other.second;
  }
  bool operator<(const pair &other) const
  {
    return first < other.first || (!(other.first < first) && second < other.second);
  }
  bool operator!=(const pair &other) const { return !(*this == other); }
  bool operator>(const pair &other) const { return other < *this; }
  bool operator<=(const pair &other) const { return !(other < *this); }
  bool operator>=(const pair &other) const { return !(*this < other); }
};

template <class A, class B> pair<A, B> make_pair(A a, B b) { return pair<A, B>(a, b); }

// Holders of one value

struct nullopt_t {};
nullopt_t nullopt;

template <class T> struct optional {
  typedef T value_type;

  T *__held = nullptr;

  optional() {}
  optional(nullopt_t) {}
  optional(const T &given) { emplace(given); }
  optional(const optional &other) { *this = other; }

  optional &operator=(const optional &other)
  {
    if (other.__held) emplace(*other.__held);
    else __held = nullptr;
    return *this;
  }
  T &emplace(const T &given)
  {
    if (!__held) __held = static_cast<T *>(malloc(sizeof(T)));
    *__held = given;
    return *__held;
  }
  void reset() { __held = nullptr; }

  bool has_value() const { return __held != nullptr; }
  explicit operator bool() const { return __held != nullptr; }
  T &operator*() const { return *__held; }
  T *operator->() const { return __held; }
  T &value() const
  {
    if (!__held) throw "optional: no value";
    return *__held;
  }
  T value_or(const T &fallback) const { return __held ? *__held : fallback; }

  bool operator==(const optional &other) const
  {
    return __held && other.__held ? *__held == *other.__held : __held == other.__held;
  }
  bool operator!=(const optional &other) const { return !(*this == other); }
};

template <class T> struct __holder {
  typedef T element_type;

  T *__held = nullptr;

  T *get() const { return __held; }
  void reset(T *pointer = nullptr) { __held = pointer; }
  void swap(__holder &other) { __swap_bytes(this, &other); }
  explicit operator bool() const { return __held != nullptr; }
  T &operator*() const { return *__held; }
  T *operator->() const { return __held; }
  bool operator==(const T *pointer) const { return __held == pointer; }
  bool operator!=(const T *pointer) const { return __held != pointer; }
  bool operator==(const __holder &other) const { return __held == other.__held; }
  bool operator!=(const __holder &other) const { return __held != other.__held; }
};

template <class T> struct shared_ptr : __holder<T> {
  shared_ptr(T *pointer = nullptr) { this->__held = pointer; }
};

template <class T> struct unique_ptr : __holder<T> {
  unique_ptr(T *pointer = nullptr) { this->__held = pointer; }
  // A program that compiles never copies one, so what looks like a copy is a move.
  unique_ptr(const unique_ptr &other) { this->__held = const_cast<unique_ptr &>(other).release(); }

  T *release()
  {
    T *pointer = this->__held;
    this->__held = nullptr;
    return pointer;
  }
};

template <class T> shared_ptr<T> make_shared() { return shared_ptr<T>(new T()); }
template <class T> unique_ptr<T> make_unique() { return unique_ptr<T>(new T()); }
template <class T, class A> shared_ptr<T> make_shared(A &&a) { return shared_ptr<T>(new T(a)); }
template <class T, class A> unique_ptr<T> make_unique(A &&a) { return unique_ptr<T>(new T(a)); }
template <class T, class A, class B> shared_ptr<T> make_shared(A &&a, B &&b)
{
  return shared_ptr<T>(new T(a, b));
}
template <class T, class A, class B> unique_ptr<T> make_unique(A &&a, B &&b)
{
  return unique_ptr<T>(new T(a, b));
}

// Iterators

template <class T, size_t N> T *begin(T (&items)[N]) { return items; }
template <class T, size_t N> T *end(T (&items)[N]) { return items + N; }

// Goes backwards with an iterator `I` over items `T`. It stands for the item before `__base`.
template <class I, class T> struct __reversed {
  I __base;

  __reversed() : __base() {}
  explicit __reversed(I after) : __base(after) {}

  I base() const { return __base; }
  T &operator*() const
  {
    I before = __base;
    return *--before;
  }
  T *operator->() const { return &**this; }
  T &operator[](long offset) const { return *(__base - offset - 1); }
  __reversed &operator++() { --__base; return *this; }
  __reversed &operator--() { ++__base; return *this; }
  __reversed operator++(int) { return __reversed(__base--); }
  __reversed operator--(int) { return __reversed(__base++); }
  __reversed &operator+=(long offset) { __base -= offset; return *this; }
  __reversed operator+(long offset) const { return __reversed(__base - offset); }
  __reversed operator-(long offset) const { return __reversed(__base + offset); }
  long operator-(const __reversed &other) const { return other.__base - __base; }
  bool operator==(const __reversed &other) const { return __base == other.__base; }
  bool operator!=(const __reversed &other) const { return __base != other.__base; }
  bool operator<(const __reversed &other) const { return other.__base < __base; }
};

template <class I> long distance(I first, I last)
{
  long steps = 0;
  for (; first != last; ++first) steps++;
  return steps;
}

template <class C> struct __appender {
  C *__to;

  __appender &operator*() { return *this; }
  __appender &operator++() { return *this; }
  template <class T> __appender &operator=(const T &item) { __to->push_back(item); return *this; }
};

template <class C> __appender<C> back_inserter(C &to) { return __appender<C>{&to}; }

// The C++ library, read after standard.h. This file has the small classes and the algorithms;
// string.hpp, sequences.hpp and maps.hpp follow it, in that order.
//
// All four keep to the C++ that the machine runs, which makes them unusual in a few ways:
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

// Iterators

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

// Algorithms

template <class I, class T> I find(I first, I last, const T &value)
{
  while (first != last && !(*first == value)) ++first;
  return first;
}

template <class I, class F> I find_if(I first, I last, F test)
{
  while (first != last && !test(*first)) ++first;
  return first;
}

template <class I, class F> bool any_of(I first, I last, F test)
{
  while (first != last && !test(*first)) ++first;
  return first != last;
}

template <class I, class F> bool none_of(I first, I last, F test)
{
  while (first != last && !test(*first)) ++first;
  return !(first != last);
}

template <class I, class F> bool all_of(I first, I last, F test)
{
  while (first != last && test(*first)) ++first;
  return !(first != last);
}

template <class I, class F> long count_if(I first, I last, F test)
{
  long found = 0;
  for (; first != last; ++first)
    if (test(*first)) found++;
  return found;
}

template <class I, class F> void for_each(I first, I last, F use)
{
  for (; first != last; ++first) use(*first);
}

template <class I, class T> long count(I first, I last, const T &value)
{
  long found = 0;
  for (; first != last; ++first)
    if (*first == value) found++;
  return found;
}

template <class I, class J> bool __starts_alike(I first, I last, J other)
{
  for (; first != last; ++first, ++other)
    if (!(*first == *other)) return false;
  return true;
}

template <class I, class J> bool equal(I first, I last, J other)
{
  return __starts_alike(first, last, other);
}

template <class I, class O, class F> O transform(I first, I last, O to, F change)
{
  for (; first != last; ++first, ++to) *to = change(*first);
  return to;
}

template <class I, class T> I remove(I first, I last, const T &value)
{
  I to = first;
  for (; first != last; ++first) {
    if (*first == value) continue;
    if (to != first) *to = *first;
    ++to;
  }
  return to;
}

template <class I, class F> I remove_if(I first, I last, F test)
{
  I to = first;
  for (; first != last; ++first) {
    if (test(*first)) continue;
    if (to != first) *to = *first;
    ++to;
  }
  return to;
}

template <class I> void reverse(I first, I last)
{
  for (; first != last && first != --last; ++first) {
    auto kept = *first;
    *first = *last;
    *last = kept;
  }
}

template <class T> struct __less {
  bool operator()(const T &a, const T &b) const { return a < b; }
};

// An iterator does not name the type of its items, so these deduce it from a pointer to one.
template <class T> __less<T> __less_for(T *) { return __less<T>(); }
template <class T> T *__buffer_for(T *, long n) { return static_cast<T *>(malloc(n * sizeof(T))); }

// Merges runs of 1, 2, 4... items, so equal items keep their order.
template <class I, class F> void __sort(I items, long total, F is_before)
{
  if (total < 2) return;
  auto merged = __buffer_for(&*items, total);
  for (long run = 1; run < total; run *= 2) {
    for (long at = 0; at < total;) {
      long middle = at + run < total ? at + run : total;
      long end = middle + run < total ? middle + run : total;
      for (long left = at, right = middle; at < end; at++) {
        if (right == end || (left < middle && !is_before(items[right], items[left])))
          merged[at] = items[left++];
        else
          merged[at] = items[right++];
      }
    }
    for (long at = 0; at < total; at++) items[at] = merged[at];
  }
}

template <class I> void sort(I first, I last)
{
  if (first != last) __sort(first, last - first, __less_for(&*first));
}

template <class I, class F> void sort(I first, I last, F is_before)
{
  __sort(first, last - first, is_before);
}

template <class I, class T> bool binary_search(I first, I last, const T &value)
{
  long low = 0, high = last - first;
  while (low < high) {
    long middle = (low + high) / 2;
    if (first[middle] < value) low = middle + 1;
    else if (value < first[middle]) high = middle;
    else return true;
  }
  return false;
}

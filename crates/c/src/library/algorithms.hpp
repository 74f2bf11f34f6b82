// The functions of <algorithm> and <numeric>. See standard.hpp.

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

template <class I, class O> O copy(I first, I last, O to)
{
  for (; first != last; ++first, ++to) *to = *first;
  return to;
}

template <class I, class T> void fill(I first, I last, const T &value)
{
  for (; first != last; ++first) *first = value;
}

template <class I, class T> T accumulate(I first, I last, T sum)
{
  for (; first != last; ++first) sum = sum + *first;
  return sum;
}

template <class I, class F> I __first_in_order(I first, I last, F is_before)
{
  I found = first;
  for (; first != last; ++first)
    if (is_before(*first, *found)) found = first;
  return found;
}

template <class I> I min_element(I first, I last) { return __first_in_order(first, last, less<>()); }
template <class I> I max_element(I first, I last) { return __first_in_order(first, last, greater<>()); }

// An iterator does not name the type of its items, so this deduces it from a pointer to one.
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

template <class I> void sort(I first, I last) { __sort(first, last - first, less<>()); }

template <class I, class F> void sort(I first, I last, F is_before)
{
  __sort(first, last - first, is_before);
}

template <class I, class T, class F> I lower_bound(I first, I last, const T &value, F is_before)
{
  long low = 0, high = last - first;
  while (low < high) {
    long middle = (low + high) / 2;
    if (is_before(first[middle], value)) low = middle + 1;
    else high = middle;
  }
  return first + low;
}

template <class I, class T> I lower_bound(I first, I last, const T &value)
{
  return lower_bound(first, last, value, less<>());
}

template <class I, class T, class F> bool binary_search(I first, I last, const T &value, F is_before)
{
  I found = lower_bound(first, last, value, is_before);
  return found != last && !is_before(value, *found);
}

template <class I, class T> bool binary_search(I first, I last, const T &value)
{
  return binary_search(first, last, value, less<>());
}

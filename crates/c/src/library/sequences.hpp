// `array`, `vector`, `deque`, `list`, `stack` and `queue`. See standard.hpp.

template <class T, size_t N> struct array {
  typedef T value_type;
  typedef size_t size_type;
  typedef T *iterator;
  typedef T *const_iterator;

  T __items[N];

  size_t size() const { return N; }
  bool empty() const { return N == 0; }
  T *data() const { return const_cast<T *>(__items); }
  T &operator[](size_t i) const { return data()[i]; }
  T &front() const { return data()[0]; }
  T &back() const { return data()[N - 1]; }
  T &at(size_t i) const
  {
    if (i >= N) throw "array: out of range";
    return data()[i];
  }

  T *begin() const { return data(); }
  T *end() const { return data() + N; }
  T *cbegin() const { return begin(); }
  T *cend() const { return end(); }

  void fill(const T &item) { for (size_t i = 0; i < N; i++) __items[i] = item; }
  bool operator==(const array &other) const { return __starts_alike(begin(), end(), other.begin()); }
  bool operator!=(const array &other) const { return !(*this == other); }
};

template <class T> struct vector {
  typedef T value_type;
  typedef size_t size_type;
  typedef T *iterator;
  typedef T *const_iterator;
  typedef __reversed<T *, T> reverse_iterator;
  typedef __reversed<T *, T> const_reverse_iterator;

  // A spare slot is zero or holds a removed item, so it can be assigned to. It never holds the
  // bytes of a live item, whose buffer the assignment would overwrite.
  T *__items = nullptr;
  size_t __length = 0;
  size_t __capacity = 0;

  vector() {}
  vector(const vector &other) { assign(other.begin(), other.end()); }
  vector(initializer_list<T> items) { assign(items.begin(), items.end()); }
  explicit vector(size_t n) { resize(n); }
  vector(size_t n, const T &item) { resize(n, item); }
  vector(const T *first, const T *last) { assign(first, last); }

  size_t size() const { return __length; }
  bool empty() const { return __length == 0; }
  T *data() const { return __items; }
  T &operator[](size_t i) const { return __items[i]; }
  T &front() const { return __items[0]; }
  T &back() const { return __items[__length - 1]; }
  T &at(size_t i) const
  {
    if (i >= __length) throw "vector: out of range";
    return __items[i];
  }

  T *begin() const { return __items; }
  T *end() const { return __items + __length; }
  T *cbegin() const { return begin(); }
  T *cend() const { return end(); }
  reverse_iterator rbegin() const { return reverse_iterator(end()); }
  reverse_iterator rend() const { return reverse_iterator(begin()); }
  reverse_iterator crbegin() const { return rbegin(); }
  reverse_iterator crend() const { return rend(); }

  void reserve(size_t n)
  {
    if (n <= __capacity) return;
    __capacity = n < 2 * __capacity ? 2 * __capacity : n;
    const T *old = __items;
    __items = static_cast<T *>(malloc(__capacity * sizeof(T)));
    memmove(__items, old, __length * sizeof(T));
  }
  void shrink_to_fit() {}
  void swap(vector &other) { __swap_bytes(this, &other); }
  void clear() { __length = 0; }
  void pop_back() { __length--; }
  void push_back(const T &item)
  {
    if (__length == __capacity) reserve(__length + 1);
    __items[__length++] = item;
  }
  T &emplace_back() { push_back(T()); return back(); }
  T &emplace_back(const T &item) { push_back(item); return back(); }
  template <class A, class B> T &emplace_back(A &&a, B &&b) { return emplace_back(T(a, b)); }

  void resize(size_t n)
  {
    reserve(n);
    while (__length < n) __items[__length++] = T();
    __length = n;
  }
  void resize(size_t n, const T &item)
  {
    reserve(n);
    while (__length < n) __items[__length++] = item;
    __length = n;
  }
  void assign(size_t n, const T &item) { clear(); resize(n, item); }
  void assign(const T *first, const T *last)
  {
    clear();
    reserve(last - first);
    for (; first != last; ++first) __items[__length++] = *first;
  }

  // Opens `n` zeroed slots before `where`, and gives the first.
  T *__open(const T *where, size_t n)
  {
    size_t before = where - __items;
    reserve(__length + n);
    T *gap = __items + before;
    memmove(gap + n, gap, (__length - before) * sizeof(T));
    memset(gap, 0, n * sizeof(T));
    __length += n;
    return gap;
  }
  T *insert(const T *where, const T &item) { return insert(where, 1, item); }
  T *insert(const T *where, size_t n, const T &item)
  {
    // It may be one of those that move.
    T kept = item;
    T *gap = __open(where, n);
    for (size_t i = 0; i < n; i++) gap[i] = kept;
    return gap;
  }
  T *insert(const T *where, const T *first, const T *last)
  {
    T *gap = __open(where, last - first);
    for (T *to = gap; first != last; ++first, ++to) *to = *first;
    return gap;
  }
  T *erase(T *where) { return erase(where, where + 1); }
  T *erase(T *first, const T *last)
  {
    size_t n = last - first;
    memmove(first, last, (end() - last) * sizeof(T));
    __length -= n;
    memset(end(), 0, n * sizeof(T));
    return first;
  }

  bool operator==(const vector &other) const
  {
    return __length == other.__length && __starts_alike(begin(), end(), other.begin());
  }
  bool operator!=(const vector &other) const { return !(*this == other); }
};

template <class T> vector<T> move(vector<T> &items)
{
  vector<T> taken;
  taken.swap(items);
  return taken;
}

// An iterator over an array of pointers, which stands for what they point to.
template <class T> struct __indirect {
  T **__slot = nullptr;

  __indirect() {}
  explicit __indirect(T **slot) : __slot(slot) {}

  T &operator*() const { return **__slot; }
  T *operator->() const { return *__slot; }
  T &operator[](long offset) const { return *__slot[offset]; }
  __indirect &operator++() { ++__slot; return *this; }
  __indirect &operator--() { --__slot; return *this; }
  __indirect operator++(int) { return __indirect(__slot++); }
  __indirect operator--(int) { return __indirect(__slot--); }
  __indirect &operator+=(long offset) { __slot += offset; return *this; }
  __indirect &operator-=(long offset) { __slot -= offset; return *this; }
  __indirect operator+(long offset) const { return __indirect(__slot + offset); }
  __indirect operator-(long offset) const { return __indirect(__slot - offset); }
  long operator-(const __indirect &other) const { return __slot - other.__slot; }
  bool operator==(const __indirect &other) const { return __slot == other.__slot; }
  bool operator!=(const __indirect &other) const { return __slot != other.__slot; }
  bool operator<(const __indirect &other) const { return __slot < other.__slot; }
};

// A reference to an item must outlast pushes at both ends, so the items are behind pointers.
// Those lie in the middle of an array:
//
//   __slots: [ . . . a b c . . ]     __start = 3, __length = 3, __capacity = 8
template <class T> struct deque {
  typedef T value_type;
  typedef size_t size_type;
  typedef __indirect<T> iterator;
  typedef __indirect<T> const_iterator;
  typedef __reversed<iterator, T> reverse_iterator;
  typedef __reversed<iterator, T> const_reverse_iterator;

  T **__slots = nullptr;
  size_t __start = 0;
  size_t __length = 0;
  size_t __capacity = 0;

  deque() {}
  deque(const deque &other) { for (const T &item : other) push_back(item); }
  deque(initializer_list<T> items) { for (const T &item : items) push_back(item); }
  explicit deque(size_t n) { resize(n); }
  deque(size_t n, const T &item) { resize(n, item); }

  size_t size() const { return __length; }
  bool empty() const { return __length == 0; }
  T &operator[](size_t i) const { return *__slots[__start + i]; }
  T &front() const { return *__slots[__start]; }
  T &back() const { return *__slots[__start + __length - 1]; }
  T &at(size_t i) const
  {
    if (i >= __length) throw "deque: out of range";
    return *__slots[__start + i];
  }

  iterator begin() const { return iterator(__slots + __start); }
  iterator end() const { return iterator(__slots + __start + __length); }
  iterator cbegin() const { return begin(); }
  iterator cend() const { return end(); }
  reverse_iterator rbegin() const { return reverse_iterator(end()); }
  reverse_iterator rend() const { return reverse_iterator(begin()); }

  // Leaves room at both ends.
  void __grow()
  {
    size_t margin = __length + 4;
    __capacity = __length + 2 * margin;
    T **slots = static_cast<T **>(malloc(__capacity * sizeof(T *)));
    memmove(slots + margin, __slots + __start, __length * sizeof(T *));
    __slots = slots;
    __start = margin;
  }
  void __fill(size_t slot, const T &item)
  {
    __slots[slot] = static_cast<T *>(malloc(sizeof(T)));
    *__slots[slot] = item;
    __length++;
  }
  void push_back(const T &item)
  {
    if (__start + __length == __capacity) __grow();
    __fill(__start + __length, item);
  }
  void push_front(const T &item)
  {
    if (__start == 0) __grow();
    __fill(--__start, item);
  }
  T &emplace_back(const T &item) { push_back(item); return back(); }
  T &emplace_front(const T &item) { push_front(item); return front(); }
  void pop_back() { __length--; }
  void pop_front() { __start++; __length--; }
  void clear() { __length = 0; }
  void swap(deque &other) { __swap_bytes(this, &other); }
  void resize(size_t n, const T &item = T())
  {
    while (__length < n) push_back(item);
    __length = n;
  }

  iterator insert(iterator where, const T &item)
  {
    size_t before = where - begin();
    push_back(item);
    T *added = &back();
    T **slot = __slots + __start + before;
    memmove(slot + 1, slot, (__length - 1 - before) * sizeof(T *));
    *slot = added;
    return iterator(slot);
  }
  iterator erase(iterator where) { return erase(where, where + 1); }
  iterator erase(iterator first, iterator last)
  {
    size_t n = last - first;
    __length -= n;
    // Erasing at the front must leave the other iterators valid.
    if (first == begin()) {
      __start += n;
      return last;
    }
    memmove(first.__slot, last.__slot, (end() - first) * sizeof(T *));
    return first;
  }

  bool operator==(const deque &other) const
  {
    return __length == other.__length && __starts_alike(begin(), end(), other.begin());
  }
  bool operator!=(const deque &other) const { return !(*this == other); }
};

template <class T> struct __node {
  __node *next;
  __node *previous;
  T item;
};

template <class T> struct __linked {
  __node<T> *__at = nullptr;

  __linked() {}
  explicit __linked(__node<T> *node) : __at(node) {}

  T &operator*() const { return __at->item; }
  T *operator->() const { return &__at->item; }
  __linked &operator++() { __at = __at->next; return *this; }
  __linked &operator--() { __at = __at->previous; return *this; }
  __linked operator++(int) { __at = __at->next; return __linked(__at->previous); }
  __linked operator--(int) { __at = __at->previous; return __linked(__at->next); }
  bool operator==(const __linked &other) const { return __at == other.__at; }
  bool operator!=(const __linked &other) const { return __at != other.__at; }
};

// The base of lists, maps and sets, whose iterators outlast all changes to other items. The nodes
// are linked in a ring with one more, which is `end()`. That one is made when first needed, since
// a ring must be valid when zeroed.
template <class T> struct __ring {
  typedef T value_type;
  typedef size_t size_type;
  typedef __linked<T> iterator;
  typedef __linked<T> const_iterator;
  typedef __reversed<iterator, T> reverse_iterator;
  typedef __reversed<iterator, T> const_reverse_iterator;

  // cppcheck-suppress unsafeClassCanLeak ; memory is garbage collected
  mutable __node<T> *__end = nullptr;
  size_t __length = 0;

  size_t size() const { return __length; }
  bool empty() const { return __length == 0; }

  iterator end() const
  {
    if (!__end) {
      __end = static_cast<__node<T> *>(malloc(sizeof(__node<T>)));
      __end->next = __end->previous = __end;
    }
    return iterator(__end);
  }
  iterator begin() const { return iterator(end().__at->next); }
  iterator cbegin() const { return begin(); }
  iterator cend() const { return end(); }
  reverse_iterator rbegin() const { return reverse_iterator(end()); }
  reverse_iterator rend() const { return reverse_iterator(begin()); }

  iterator __link(iterator where, const T &item)
  {
    __node<T> *node = static_cast<__node<T> *>(malloc(sizeof(__node<T>)));
    node->item = item;
    node->next = where.__at;
    node->previous = where.__at->previous;
    node->previous->next = node;
    node->next->previous = node;
    __length++;
    return iterator(node);
  }
  iterator __unlink(iterator where)
  {
    __node<T> *node = where.__at;
    node->previous->next = node->next;
    node->next->previous = node->previous;
    __length--;
    return iterator(node->next);
  }
  void clear()
  {
    if (__end) __end->next = __end->previous = __end;
    __length = 0;
  }

  bool operator==(const __ring &other) const
  {
    return __length == other.__length && __starts_alike(begin(), end(), other.begin());
  }
  bool operator!=(const __ring &other) const { return !(*this == other); }
};

template <class T> struct list : __ring<T> {
  list() {}
  list(const list &other) : __ring<T>() { for (const T &item : other) push_back(item); }
  list(initializer_list<T> items) { for (const T &item : items) push_back(item); }

  T &front() const { return this->__end->next->item; }
  T &back() const { return this->__end->previous->item; }
  void push_back(const T &item) { this->__link(this->end(), item); }
  void push_front(const T &item) { this->__link(this->begin(), item); }
  T &emplace_back(const T &item) { push_back(item); return back(); }
  T &emplace_front(const T &item) { push_front(item); return front(); }
  void pop_back() { this->__unlink(__linked<T>(this->__end->previous)); }
  void pop_front() { this->__unlink(this->begin()); }
  void swap(list &other) { __swap_bytes(this, &other); }
  __linked<T> insert(__linked<T> where, const T &item) { return this->__link(where, item); }
  __linked<T> erase(__linked<T> where) { return this->__unlink(where); }
  __linked<T> erase(__linked<T> first, __linked<T> last)
  {
    while (first != last) first = this->__unlink(first);
    return last;
  }
};

// The container that they are built on makes no difference.
template <class T, class Container = void> struct stack {
  typedef T value_type;
  typedef size_t size_type;

  deque<T> __items;

  size_t size() const { return __items.__length; }
  bool empty() const { return __items.__length == 0; }
  T &top() const { return __items.back(); }
  void push(const T &item) { __items.push_back(item); }
  T &emplace(const T &item) { return __items.emplace_back(item); }
  template <class A, class B> T &emplace(A &&a, B &&b) { return emplace(T(a, b)); }
  void pop() { __items.pop_back(); }
  void swap(stack &other) { __swap_bytes(this, &other); }
};

template <class T, class Container = void> struct queue {
  typedef T value_type;
  typedef size_t size_type;

  deque<T> __items;

  size_t size() const { return __items.__length; }
  bool empty() const { return __items.__length == 0; }
  T &front() const { return __items.front(); }
  T &back() const { return __items.back(); }
  void push(const T &item) { __items.push_back(item); }
  T &emplace(const T &item) { return __items.emplace_back(item); }
  void pop() { __items.pop_front(); }
  void swap(queue &other) { __swap_bytes(this, &other); }
};

// For a variable of an unknown class that the program both pushes and pops.
struct __any_stack : vector<long> {
  long &top() const { return back(); }
  void push(long item) { push_back(item); }
  void pop() { pop_back(); }
};

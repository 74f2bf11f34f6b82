// `map`, `set` and their unordered kinds. See standard.hpp.

// Items `T` with their keys `K` in the order `C`. They lie in a ring, so that references and
// iterators stay valid, as `erase(it++)` needs. A sorted array of the nodes serves to search it.
template <class K, class T, class C> struct __sorted : __ring<T> {
  typedef K key_type;

  __node<T> **__index = nullptr;
  size_t __capacity = 0;

  __sorted() {}
  __sorted(const __sorted &other) : __ring<T>()
  {
    for (const T &item : other) __insert_at(this->__length, item);
  }

  // An item is its key, or a pair that starts with it.
  const K &__key(const T &item) const { return *(const K *) &item; }
  bool __is_before(const K &a, const K &b) const
  {
    C order;
    return order(a, b);
  }
  // How many keys are less than this one.
  size_t __rank(const K &key) const
  {
    size_t low = 0, high = this->__length;
    while (low < high) {
      size_t middle = (low + high) / 2;
      if (__is_before(__key(__index[middle]->item), key)) low = middle + 1;
      else high = middle;
    }
    return low;
  }
  // Whether the key is there, given its rank.
  bool __is_at(size_t rank, const K &key) const
  {
    return rank < this->__length && !__is_before(key, __key(__index[rank]->item));
  }
  __linked<T> __iterator_at(size_t rank) const
  {
    return rank < this->__length ? __linked<T>(__index[rank]) : this->end();
  }
  void __insert_at(size_t rank, const T &item)
  {
    size_t width = sizeof(__node<T> *);
    if (this->__length == __capacity) {
      __capacity = 2 * __capacity + 8;
      const void *old = __index;
      __index = static_cast<__node<T> **>(malloc(__capacity * width));
      memmove(__index, old, this->__length * width);
    }
    __linked<T> after = __iterator_at(rank);
    memmove(__index + rank + 1, __index + rank, (this->__length - rank) * width);
    __index[rank] = this->__link(after, item).__at;
  }
  __linked<T> __erase_at(size_t rank)
  {
    __linked<T> after = this->__unlink(__iterator_at(rank));
    memmove(__index + rank, __index + rank + 1, (this->__length - rank) * sizeof(__node<T> *));
    return after;
  }

  bool contains(const K &key) const { return __is_at(__rank(key), key); }
  size_t count(const K &key) const { return __is_at(__rank(key), key); }
  __linked<T> find(const K &key) const
  {
    size_t rank = __rank(key);
    return __is_at(rank, key) ? __linked<T>(__index[rank]) : this->end();
  }
  __linked<T> lower_bound(const K &key) const { return __iterator_at(__rank(key)); }
  __linked<T> upper_bound(const K &key) const
  {
    size_t rank = __rank(key);
    return __iterator_at(rank + __is_at(rank, key));
  }

  pair<__linked<T>, bool> insert(const T &item)
  {
    size_t rank = __rank(__key(item));
    bool is_new = !__is_at(rank, __key(item));
    if (is_new) __insert_at(rank, item);
    return pair<__linked<T>, bool>(__iterator_at(rank), is_new);
  }
  void insert(const T *first, const T *last) { for (; first != last; ++first) insert(*first); }
  void insert(__linked<T> first, __linked<T> last)
  {
    for (; first != last; ++first) insert(*first);
  }

  __linked<T> erase(__linked<T> where) { return __erase_at(__rank(__key(*where))); }
  size_t erase(const K &key)
  {
    size_t rank = __rank(key);
    if (!__is_at(rank, key)) return 0;
    __erase_at(rank);
    return 1;
  }
  void swap(__sorted &other) { __swap_bytes(this, &other); }
};

template <class K, class C = less<K> > struct set : __sorted<K, K, C> {
  set() {}
  set(initializer_list<K> keys) { this->insert(keys.begin(), keys.end()); }
  set(const K *first, const K *last) { this->insert(first, last); }

  pair<__linked<K>, bool> emplace(const K &key) { return this->insert(key); }
};

template <class K, class V, class C = less<K> > struct map : __sorted<K, pair<K, V>, C> {
  typedef V mapped_type;
  typedef pair<K, V> __entry;

  map() {}
  map(initializer_list<__entry> entries) { this->insert(entries.begin(), entries.end()); }

  V &operator[](const K &key)
  {
    size_t rank = this->__rank(key);
    if (!this->__is_at(rank, key)) this->__insert_at(rank, __entry(key, V()));
    return this->__index[rank]->item.second;
  }
  V &at(const K &key) const
  {
    size_t rank = this->__rank(key);
    if (!this->__is_at(rank, key)) throw "map: no such key";
    return this->__index[rank]->item.second;
  }
  pair<__linked<__entry>, bool> emplace(const K &key, const V &value)
  {
    return this->insert(__entry(key, value));
  }
  pair<__linked<__entry>, bool> try_emplace(const K &key, const V &value = V())
  {
    return emplace(key, value);
  }
  pair<__linked<__entry>, bool> insert_or_assign(const K &key, const V &value)
  {
    pair<__linked<__entry>, bool> result = emplace(key, value);
    if (!result.second) result.first->second = value;
    return result;
  }
};

// The standard leaves the order of these two open, so they may be sorted too.

template <class K> struct unordered_set : set<K> {
  unordered_set() {}
  unordered_set(initializer_list<K> keys) { this->insert(keys.begin(), keys.end()); }
  unordered_set(const K *first, const K *last) { this->insert(first, last); }

  void reserve(size_t) {}
};

template <class K, class V> struct unordered_map : map<K, V> {
  unordered_map() {}
  unordered_map(initializer_list<pair<K, V> > entries)
  {
    this->insert(entries.begin(), entries.end());
  }

  void reserve(size_t) {}
};

// A table from ciphertexts' numbers. It allocates nothing for an entry, since a sum can take the library less time
// than a few allocations do.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace engine {

template <typename T>
class Numbered {
 public:
  size_t size() const { return size_; }

  void clear() { *this = {}; }

  // Gives null if there is no such entry.
  T* find(uint32_t id) {
    Entry& entry = entries_[place_of(id)];
    return entry.id == kEmpty ? nullptr : &entry.item;
  }

  T& operator[](uint32_t id) {
    reserve(size_ + 1);
    Entry& entry = entries_[place_of(id)];
    if (entry.id == kEmpty) size_++;
    entry.id = id;
    return entry.item;
  }

  // Removes an entry that is there. Those after it move up, so that no search stops short at its place.
  T take(uint32_t id) {
    size_t hole = place_of(id);
    T item = std::move(entries_[hole].item);
    for (size_t at = wrapped(hole + 1); entries_[at].id != kEmpty; at = wrapped(at + 1)) {
      if (wrapped(at - home_of(entries_[at].id)) < wrapped(at - hole)) continue;
      entries_[std::exchange(hole, at)] = std::move(entries_[at]);
    }
    entries_[hole] = {};
    size_--;
    return item;
  }

  // At most half of the places are taken.
  void reserve(size_t count) {
    if (2 * count <= entries_.size()) return;
    while (2 * count > size_t{1} << bits_) bits_++;
    for (Entry& entry : std::exchange(entries_, std::vector<Entry>(size_t{1} << bits_))) {
      if (entry.id != kEmpty) entries_[place_of(entry.id)] = std::move(entry);
    }
  }

 private:
  // No number is as large as this.
  static constexpr uint64_t kEmpty = uint64_t{1} << 32;

  struct Entry {
    uint64_t id = kEmpty;
    T item{};
  };

  size_t wrapped(size_t place) const { return place & (entries_.size() - 1); }

  // Fibonacci hashing spreads consecutive numbers evenly.
  size_t home_of(uint64_t id) const { return id * 0x9E3779B97F4A7C15 >> (64 - bits_); }

  size_t place_of(uint64_t id) const {
    size_t at = home_of(id);
    while (entries_[at].id != kEmpty && entries_[at].id != id) at = wrapped(at + 1);
    return at;
  }

  int bits_ = 1;
  size_t size_ = 0;
  std::vector<Entry> entries_ = std::vector<Entry>(2);
};

}  // namespace engine

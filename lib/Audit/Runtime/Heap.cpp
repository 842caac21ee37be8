//===- Heap.cpp - A heap at the same address in every build ---------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Pointers to the heap can be compared, and a program that hashes them takes
// the same path, if every build has the same heap. Each size has a free list,
// and new blocks come from the end.
//
//===----------------------------------------------------------------------===//

#include "Runtime.h"

#include <atomic>
#include <bit>
#include <cerrno>
#include <cstring>
#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>

using namespace salvor::audit;

namespace {
/// What precedes each block.
struct Header {
  uint64_t Capacity;
  Header *NextFree;
};
} // namespace

static constexpr uint64_t Granule = sizeof(Header);
static constexpr uint64_t GrowthBytes = 64 << 20, MostPaintedBytes = 64 << 10;
static constexpr unsigned SizesPerDoubling = 4;

static std::atomic_flag Busy;
static uint64_t Used = HeapBegin, Mapped = HeapBegin, History;
static std::array<Header *, 64 * SizesPerDoubling> FreeLists;

static void lock() {
  while (Busy.test_and_set(std::memory_order_acquire))
    sched_yield();
}

static void unlock() { Busy.clear(std::memory_order_release); }

void salvor::audit::startHeap() { pthread_atfork(lock, unlock, unlock); }

static uint64_t alignUp(uint64_t Number, uint64_t Power) {
  return (Number + Power - 1) & -Power;
}

static uint64_t stepAt(uint64_t Size) {
  return std::bit_floor(Size | Granule * SizesPerDoubling) / SizesPerDoubling;
}

static Header *&freeList(uint64_t Capacity) {
  uint64_t Step = stepAt(Capacity);
  return FreeLists[std::countr_zero(Step) * SizesPerDoubling + Capacity / Step];
}

static Header *headerOf(void *Block) {
  return static_cast<Header *>(Block) - 1;
}

static Header *takeFromEnd(uint64_t Capacity, uint64_t Alignment) {
  uint64_t Block = alignUp(Used + sizeof(Header), Alignment);
  if (Block + Capacity > Mapped) {
    uint64_t Bytes = alignUp(Block + Capacity - Mapped, GrowthBytes);
    if (Mapped + Bytes > HeapBegin + HeapBytes ||
        mmap(pointerTo<void>(Mapped), Bytes, PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1,
             0) == MAP_FAILED)
      return nullptr;
    Mapped += Bytes;
  }
  Used = Block + Capacity;
  Header *Fresh = headerOf(pointerTo<void>(Block));
  Fresh->Capacity = Capacity;
  return Fresh;
}

static void *refuse() {
  errno = ENOMEM;
  return nullptr;
}

static void *allocate(size_t Size, size_t Alignment, bool IsZeroed = false) {
  if (Size > HeapBytes || Alignment > HeapBytes)
    return refuse();
  Alignment = std::bit_ceil(Alignment < Granule ? Granule : Alignment);
  uint64_t Capacity = alignUp(Size ? Size : 1, stepAt(Size));

  lock();
  Header *&Free = freeList(Capacity);
  bool IsReused = Free && reinterpret_cast<uint64_t>(Free + 1) % Alignment == 0;
  Header *Taken = IsReused ? Free : takeFromEnd(Capacity, Alignment);
  if (IsReused)
    Free = Free->NextFree;
  History = scramble(History + reinterpret_cast<uint64_t>(Taken)) + Size;
  if (Current)
    Current->Heap = History;
  unlock();

  if (!Taken)
    return refuse();
  if (IsZeroed && IsReused)
    std::memset(Taken + 1, 0, Size);
  else if (!IsZeroed && Current)
    std::memset(Taken + 1, Current->Paint,
                Size < MostPaintedBytes ? Size : MostPaintedBytes);
  return Taken + 1;
}

// These are the functions that glibc asks of a replacement for its allocator.
// NOLINTBEGIN(readability-identifier-naming)
#pragma GCC visibility push(default)
extern "C" {

void *malloc(size_t Size) noexcept { return allocate(Size, Granule); }

void free(void *Block) noexcept {
  // The dynamic loader has an allocator of its own until it has bound this one.
  if (reinterpret_cast<uint64_t>(Block) - HeapBegin >= HeapBytes)
    return;
  Header *Freed = headerOf(Block);
  lock();
  Header *&Free = freeList(Freed->Capacity);
  Freed->NextFree = Free;
  Free = Freed;
  unlock();
}

void *calloc(size_t Count, size_t Size) noexcept {
  size_t Total;
  if (__builtin_mul_overflow(Count, Size, &Total))
    return refuse();
  return allocate(Total, Granule, /*IsZeroed=*/true);
}

size_t malloc_usable_size(void *Block) noexcept {
  return Block ? headerOf(Block)->Capacity : 0;
}

void *realloc(void *Old, size_t Size) noexcept {
  size_t Capacity = malloc_usable_size(Old);
  if (Old && Size == 0) {
    free(Old);
    return nullptr;
  }
  if (Old && Size <= Capacity)
    return Old;
  void *Block = malloc(Size);
  if (Block && Old) {
    std::memcpy(Block, Old, Capacity);
    free(Old);
  }
  return Block;
}

void *memalign(size_t Alignment, size_t Size) noexcept {
  return allocate(Size, Alignment);
}

void *aligned_alloc(size_t Alignment, size_t Size) noexcept {
  return allocate(Size, Alignment);
}

int posix_memalign(void **Result, size_t Alignment, size_t Size) noexcept {
  if (!std::has_single_bit(Alignment) || Alignment < sizeof(void *))
    return EINVAL;
  void *Block = allocate(Size, Alignment);
  if (!Block)
    return ENOMEM;
  *Result = Block;
  return 0;
}

void *valloc(size_t Size) noexcept { return allocate(Size, getpagesize()); }

void *pvalloc(size_t Size) noexcept {
  return valloc(Size > HeapBytes ? Size : alignUp(Size, getpagesize()));
}

} // extern "C"
#pragma GCC visibility pop
// NOLINTEND(readability-identifier-naming)

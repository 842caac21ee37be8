//===- Input.h - What one run gets from outside -----------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Arguments, the results of calls and the contents of memory are chosen when a
// run first asks for them, to suit the code that uses them. They are then kept,
// so that the function gets the same after each pass.
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CHECK_INPUT_H
#define SALVOR_LIB_CHECK_INPUT_H

#include "Check/Cell.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/InstrTypes.h"

namespace salvor::check {

/// One set of inputs of a function.
class Input {
public:
  /// The seeds 0, 1 and 2 favour small, negative and large numbers.
  Input(uint64_t Seed, AddressSpace Space) : Seed(Seed), Space(Space) {}

  /// The scalar of type \p Ty at the bit \p Offset of an argument.
  uint64_t argument(const llvm::Argument &A, llvm::StringRef Name,
                    llvm::Type &Ty, unsigned Offset);

  /// The same for the result of \p Call, which is the event number \p Event.
  uint64_t result(const llvm::CallBase &Call, llvm::StringRef Callee,
                  unsigned Event, llvm::Type &Ty, unsigned Offset);

  /// The word that the call \p Event stores at \p Offset from an argument.
  uint64_t output(unsigned Event, unsigned Argument, unsigned Offset,
                  llvm::function_ref<bool()> IsPointer);

  /// Whether the invoke \p Event throws.
  bool throws(unsigned Event);

  /// The word of memory with the given index, as far as it has been chosen.
  Cell initial(uint64_t Word) const {
    return Memory.lookup_or(Word, Cell::unknown());
  }

  /// Chooses the bits \p Missing of a \p Ty at \p Address, for \p Reader.
  void fill(uint64_t Address, uint64_t Missing, llvm::Type &Ty,
            const llvm::Value *Reader, unsigned Event);

  /// The inputs that were chosen before the event \p Event, in words.
  std::vector<std::string> describe(unsigned Event) const;

  /// \p Bits as a number, or as an address in one of the inputs' objects.
  std::string show(uint64_t Bits, unsigned Width) const;

private:
  struct Choice {
    enum : uint8_t { Argument, Result, Memory, Output } Of;
    llvm::StringRef Name;
    /// An offset in bits, or an address.
    uint64_t Where;
    uint64_t Bits;
    llvm::Type *Ty;
    /// The number of events that come before its first use.
    unsigned Event;
    /// The number of the argument, for an Argument and an Output.
    unsigned Place = 0;
  };

  uint64_t keyOfOutput(unsigned Event, unsigned Argument,
                       unsigned Offset) const;
  std::string describe(const Choice &C) const;
  uint64_t choose(llvm::Type &Ty, const llvm::Value *For);
  uint64_t chooseInteger(unsigned Width, const llvm::Value *For);
  uint64_t earlier();
  uint64_t newObject();
  uint64_t random() { return mix(Seed, ++Draws); }
  uint64_t remember(uint64_t Key, Choice C, const llvm::Value &For);
  unsigned widthOf(const llvm::Type &Ty) const;

  uint64_t Seed, Draws = 0, NumObjects = 0;
  AddressSpace Space;
  llvm::DenseMap<uint64_t, uint64_t> Chosen;
  llvm::DenseMap<uint64_t, Cell> Memory;
  llvm::DenseSet<unsigned> Thrown;
  std::vector<Choice> Choices;
};

/// Whether the attributes or metadata of the argument, call or load \p V allow
/// it to be \p Bits.
bool isAllowed(const llvm::Value &V, uint64_t Bits);

} // namespace salvor::check

#endif // SALVOR_LIB_CHECK_INPUT_H

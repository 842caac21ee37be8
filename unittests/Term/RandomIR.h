//===- RandomIR.h - Random expressions and their values ---------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_UNITTESTS_TERM_RANDOMIR_H
#define SALVOR_UNITTESTS_TERM_RANDOMIR_H

#include "salvor/Term/Term.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/NoFolder.h"
#include <random>

namespace salvor {

/// A seeded source of choices that is the same on every platform.
class Dice {
public:
  explicit Dice(uint64_t Seed) : Engine(Seed) {}

  unsigned below(unsigned Limit) { return Engine() % Limit; }
  bool oneIn(unsigned Limit) { return !below(Limit); }
  template <typename T> T pick(std::initializer_list<T> Choices) {
    return Choices.begin()[below(Choices.size())];
  }

  /// Evenly distributed bits.
  llvm::APInt noise(unsigned Width);
  /// An integer that is likely to lie at an edge.
  llvm::APInt edge(unsigned Width);
  /// The bits of a float or a double that is likely to lie at an edge.
  llvm::APInt floatEdge(unsigned Width);

private:
  std::mt19937_64 Engine;
};

/// Builds random trees of IR, none of whose values is poison, and has LLVM's
/// constant folder work out each value.
class RandomIR {
public:
  /// Supplies the term of an input that has the given value.
  using InputLifter = llvm::function_ref<Term(const llvm::APInt &)>;

  explicit RandomIR(Dice &Random);

  /// A new tree of a random scalar type. The last one is deleted.
  llvm::Value *next(unsigned Depth);
  /// A new tree that is one operation on 128-bit inputs, or a comparison of
  /// them, of the kinds that are carried out on halves.
  llvm::Value *nextWide();

  llvm::APInt valueOf(llvm::Value *V);
  Term lift(TermContext &Terms, const llvm::Value *Root, InputLifter Input);

  /// The current tree and the values of its inputs, as text.
  std::string describe() const;
  /// Whether the current tree passes LLVM's verifier.
  bool isValid() const;
  /// The names of the opcodes and intrinsics that lift() has met.
  const llvm::StringSet<> &lifted() const { return Lifted; }

  llvm::Module &module() { return Program; }

private:
  void clear();
  llvm::Type *integerType();
  llvm::Type *floatType();
  llvm::Constant *constant(llvm::Type *Ty);
  llvm::Constant *fold(llvm::Value *V);
  llvm::Value *input(llvm::Type *Ty);
  llvm::Value *tree(llvm::Type *Ty, unsigned Depth);
  llvm::Value *operation(llvm::Type *Ty, unsigned Depth);
  llvm::Value *arithmetic(llvm::Type *Ty, unsigned Depth);
  llvm::Value *comparison(llvm::Type *Ty, unsigned Depth);
  llvm::Value *conversion(llvm::Type *Ty, unsigned Depth);
  llvm::Value *intrinsic(llvm::Type *Ty, unsigned Depth);
  llvm::Value *floatOperation(llvm::Type *Ty, unsigned Depth);
  llvm::Value *address(llvm::Type *Ty, unsigned Depth);
  llvm::Value *moveLanes(llvm::Type *Ty, unsigned Depth);
  llvm::Value *same(llvm::Value *V, llvm::Value *Original);

  Dice &Random;
  llvm::LLVMContext Context;
  llvm::Module Program;
  llvm::IRBuilder<llvm::NoFolder> Builder;
  llvm::Function *Body;
  llvm::DenseMap<const llvm::Value *, llvm::Constant *> Folded;
  /// Subtrees that may be used again, as the simplifier looks for repeats.
  llvm::SmallVector<llvm::Value *> Built;
  llvm::StringSet<> Lifted;
};

/// How many cases a property test tries: \p Usual, times SALVOR_TEST_SCALE.
unsigned numCases(unsigned Usual);

/// \p T as text.
std::string spell(Term T);

} // namespace salvor

#endif // SALVOR_UNITTESTS_TERM_RANDOMIR_H

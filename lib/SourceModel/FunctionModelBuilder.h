//===- FunctionModelBuilder.h -  --------------------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_SOURCEMODEL_FUNCTIONMODELBUILDER_H
#define SALVOR_LIB_SOURCEMODEL_FUNCTIONMODELBUILDER_H

#include "SourceModel/FunctionModel.h"
#include "SourceModel/PromotableAllocas.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/IR/IntrinsicInst.h"

namespace salvor {

/// Where the parts of a model are in the IR, for as long as that is unchanged.
struct SourceSites {
  std::vector<llvm::BasicBlock *> Blocks;
  /// For each anchor, the argument or instruction that gives it, if any.
  std::vector<llvm::Value *> Values;
  /// For each slice of a local, its alloca and the type of a store that fits
  /// it.
  std::vector<std::pair<llvm::AllocaInst *, llvm::Type *>> Slices;
  /// The loads of a whole slice, with what they yield.
  std::vector<std::tuple<llvm::LoadInst *, unsigned, Term>> Reads;
};

/// Builds the model of one function, for buildFunctionModel().
class FunctionModelBuilder {
public:
  FunctionModelBuilder(llvm::Function &F, FunctionModel &Model, bool IsPreLink)
      : F(F), Layout(F.getDataLayout()), Model(Model), Terms(Model.Terms),
        IsPreLink(IsPreLink), Allocas(F) {}

  SourceSites run();

private:
  /// The bits of a local that an instruction writes.
  struct Write {
    const PromotableAllocas::Address *At = nullptr;
    unsigned Width = 0;
  };

  /// Gives each join of one slice an anchor.
  struct Namer final : Joins {
    Namer(FunctionModelBuilder &R, unsigned Slice) : R(R), Slice(Slice) {}
    TermContext &terms() const override { return R.Terms; }
    Term name(unsigned Block) const override;

    FunctionModelBuilder &R;
    unsigned Slice;
    mutable llvm::SmallDenseMap<unsigned, Term, 8> Names;
  };

  void numberSteps();
  void cutSlices();
  void findVariables();
  bool addPromotedVariable(const llvm::DILocalVariable &Node,
                           const llvm::Value &Home, int64_t Offset);
  void addMemoryVariable(const llvm::DbgVariableRecord &R);
  void buildCells();
  void addSecondReturns(
      llvm::MutableArrayRef<llvm::SmallVector<Assignment, 2>> Assignments);
  Write writeOf(const llvm::Instruction &I) const;
  llvm::iota_range<unsigned> slicesOf(Write W) const;
  Term addAnchor(SourceSymbol A, unsigned Width, llvm::Value *Site = nullptr);
  Term undefined(unsigned Width);
  Term termOf(const llvm::Value *V);
  Term read(const PromotableAllocas::Address &From, unsigned Offset,
            unsigned Width);
  Term valueWritten(llvm::Instruction &I, unsigned Offset, unsigned Width);
  Term liftInstruction(llvm::Instruction &I);
  Term liftLoad(llvm::LoadInst &Load, unsigned Width);
  Term liftMember(llvm::ExtractValueInst &Member, unsigned Width);
  void liftCall(llvm::CallBase &Call);
  void addObject(Term Address, const llvm::Value &Object);
  void addAccess(llvm::Instruction &I);
  void addCopy(llvm::MemTransferInst &Copy, MemoryAccess Access);
  void addEscapes(const llvm::Instruction &I);
  void liftBranch(const llvm::Instruction &Branch);
  void liftBlock(unsigned Block);

  llvm::Function &F;
  const llvm::DataLayout &Layout;
  FunctionModel &Model;
  TermContext &Terms;
  bool IsPreLink;
  PromotableAllocas Allocas;
  SourceSites Sites;
  llvm::SmallDenseMap<const llvm::BasicBlock *, unsigned, 8> IndexOf;
  /// For each local, its first slice. One more entry ends the last.
  llvm::SmallVector<unsigned, 8> FirstSlice;
  /// For each step that writes slices, the number of the first write.
  llvm::SmallDenseMap<unsigned, unsigned, 8> FirstDefinition;
  llvm::DenseMap<const llvm::Value *, Term> Lifted;
  llvm::SmallDenseMap<unsigned, Term, 4> UndefinedOf;
  llvm::SmallVector<std::pair<const llvm::PHINode *, unsigned>, 2> Phis;
  /// The first record of each variable that is not in slices.
  llvm::SmallVector<const llvm::DbgVariableRecord *, 4> Unpromoted;
  Point Now = {0, 0};
  unsigned NumReturns = 0;
};

/// Whether \p F is as a front end leaves it, and can be modelled.
bool canRead(const llvm::Function &F);

/// Fills \p Model in from \p F. If \p IsPreLink, other files' functions may yet
/// be inlined.
SourceSites buildFunctionModel(llvm::Function &F, FunctionModel &Model,
                               bool IsPreLink);

} // namespace salvor

#endif // SALVOR_LIB_SOURCEMODEL_FUNCTIONMODELBUILDER_H

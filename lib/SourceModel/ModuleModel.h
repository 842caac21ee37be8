//===- ModuleModel.h - The models of a module -------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_SOURCEMODEL_MODULEMODEL_H
#define SALVOR_LIB_SOURCEMODEL_MODULEMODEL_H

#include "SourceModel/ClosedForms.h"
#include "SourceModel/FunctionModelBuilder.h"

namespace salvor {

/// The models of a module's source functions.
class ModuleModel {
public:
  struct Entry {
    FunctionModel Model;
    ClosedForms Forms;
    llvm::SmallVector<Term, 0> ConstantParameters;
    /// The other parameters of which the optimized function knows nothing.
    llvm::SmallVector<unsigned, 0> DroppedParameters;
    /// Whether a call that is not inlined may reach another definition.
    bool IsPreemptible = false;

    /// The constant that every call passes at \p Index, if there is one.
    Term constantParameter(unsigned Index) const {
      return Index < ConstantParameters.size() ? ConstantParameters[Index]
                                               : nullptr;
    }

    Entry(const llvm::DISubprogram &Subprogram, TermContext &Terms)
        : Model(Subprogram, Terms), Forms(Model) {}
  };

  /// Sets Entry::IsPreemptible, once all models of \p M have been added.
  void findPreemptible(const llvm::Module &M);

  TermContext &terms() { return Terms; }

  Entry *getModel(const llvm::DISubprogram *Subprogram) const {
    auto It = Sources.find(Subprogram);
    return It == Sources.end() ? nullptr : It->second.get();
  }

  /// In no particular order.
  auto all() {
    return llvm::make_pointee_range(llvm::make_second_range(Sources));
  }

protected:
  void findConstantParameters(const llvm::Module &M);

  TermContext Terms;
  llvm::DenseMap<const llvm::DISubprogram *, std::unique_ptr<Entry>> Sources;
};

/// Whether \p F is a definition with debug information for its variables.
bool hasVariables(const llvm::Function &F);

} // namespace salvor

#endif // SALVOR_LIB_SOURCEMODEL_MODULEMODEL_H

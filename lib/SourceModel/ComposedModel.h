//===- ComposedModel.h - Models joined along calls --------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_SOURCEMODEL_COMPOSEDMODEL_H
#define SALVOR_LIB_SOURCEMODEL_COMPOSEDMODEL_H

#include "SourceModel/ModuleModel.h"

namespace salvor {

/// A term of the model of one instance.
struct InstanceTerm {
  unsigned Instance = None;
  Term Value = nullptr;
};

/// The source of one optimized function: its own model with those of the
/// inlined callees in place of their calls. Terms stay in their own models.
class ComposedModel {
public:
  /// One function at one call path.
  struct Instance {
    ModuleModel::Entry *Function;
    unsigned Parent;
    const SourceCall *Call;
    /// Its composed steps, with those of its callees.
    unsigned Begin = 0, End = 0;
    /// The steps at which runs of its own begin, with their composed steps.
    llvm::SmallVector<std::pair<unsigned, unsigned>, 2> Runs = {};
    /// The instances of its callees, by the step of the call.
    llvm::SmallVector<std::pair<unsigned, unsigned>, 2> Callees = {};
    /// Its objects, by their address.
    llvm::SmallVector<std::pair<Term, unsigned>, 0> Objects = {};
  };

  struct Object {
    unsigned Instance;
    const StackObject *Declaration;
  };

  /// A MemoryAccess, or a call whose callee is not composed.
  struct Event {
    MemoryAccess::Kind What;
    unsigned Step;
    InstanceTerm Address, Operand;
    uint64_t Size;
    bool IsVolatile;
    /// The instance and step that have the event.
    unsigned Instance, OwnStep;
    /// If set, What is meaningless.
    const SourceCall *Call = nullptr;

    bool isWrite() const { return !Call && What <= MemoryAccess::Copy; }
  };

  /// Chooses the model that replaces a call of an instance, or null. The callee
  /// becomes the next instance.
  using CalleeSelector = llvm::function_ref<ModuleModel::Entry *(
      unsigned Instance, const SourceCall &Call)>;

  /// Composes \p Root, which becomes instance 0.
  void compose(ModuleModel::Entry &Root, CalleeSelector SelectCallee);

  const FunctionModel &getModel(unsigned Index) const {
    return Instances[Index].Function->Model;
  }
  unsigned getComposedStep(unsigned Index, unsigned OwnStep) const;
  unsigned getOwnStep(unsigned Index, unsigned ComposedStep) const;
  /// The instance of the call at \p OwnStep, or None.
  unsigned findCallee(unsigned Index, unsigned OwnStep) const;
  /// The object that the symbol \p Address is the address of, or None.
  unsigned findObject(InstanceTerm Address) const;
  /// The indices of the events at \p Step.
  llvm::iota_range<unsigned> getEventsAt(unsigned Step) const;

  Graph Flow;
  /// For each block, the instance that its first step belongs to.
  std::vector<unsigned> FirstInstances;
  /// For each block that ends in a branch of the source: that branch.
  llvm::DenseMap<unsigned, std::pair<unsigned, const SourceBranch *>> Branches;
  std::deque<Instance> Instances;
  std::vector<Object> Objects;
  /// In the order of their steps.
  std::vector<Event> Events;
  /// The events that are calls such as setjmp.
  llvm::SmallVector<unsigned, 0> SecondReturns;

private:
  friend class Composer;
  unsigned StepCount = 0;
};

} // namespace salvor

#endif // SALVOR_LIB_SOURCEMODEL_COMPOSEDMODEL_H

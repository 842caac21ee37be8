//===- Child.h - A process that leaves nothing behind -----------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_AUDIT_CHILD_H
#define SALVOR_LIB_AUDIT_CHILD_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <map>
#include <optional>
#include <string>

namespace salvor::audit {

/// Changes to the environment. No value removes a variable.
using Environment = std::map<std::string, std::optional<std::string>>;

/// Makes this process the parent of any descendant that loses its own, and
/// turns requests to terminate into an error from checkInterrupt().
void superviseChildren();

/// Returns an error once the user has asked to stop.
llvm::Error checkInterrupt();

/// Returns \p Path in a form that holds in a child with another working
/// directory.
std::string makeAbsolute(llvm::StringRef Path);

/// An open file descriptor.
class Descriptor {
public:
  explicit Descriptor(int Number = -1) : Number(Number) {}
  Descriptor(Descriptor &&Other) noexcept { std::swap(Number, Other.Number); }
  Descriptor &operator=(Descriptor &&Other) noexcept {
    std::swap(Number, Other.Number);
    return *this;
  }
  ~Descriptor();

  /// Returns the number, which is negative if nothing is open.
  int get() const { return Number; }

private:
  int Number = -1;
};

/// A running command. There is one at a time, since its destructor ends all
/// descendants of this process, even those that have made themselves daemons.
class Child {
public:
  /// The descriptor under which the command has the channel.
  static constexpr int ChannelNumber = 3;

  /// Runs \p Command in \p Folder with no input. What it prints goes to \p Log.
  Child(llvm::ArrayRef<std::string> Command, const std::string &Folder,
        const Environment &Changes, const std::string &Log, int Channel = -1);
  Child(const Child &) = delete;
  ~Child();

  /// Returns the wait status if the command has ended.
  std::optional<int> getStatus();

private:
  int Id;
  std::optional<int> Status;
};

} // namespace salvor::audit

#endif // SALVOR_LIB_AUDIT_CHILD_H

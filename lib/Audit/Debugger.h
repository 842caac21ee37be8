//===- Debugger.h - Ask gdb or lldb what it shows ---------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_AUDIT_DEBUGGER_H
#define SALVOR_LIB_AUDIT_DEBUGGER_H

#include "Run.h"

#include "llvm/Support/JSON.h"

namespace salvor::audit {

/// A frame of a backtrace.
struct Frame {
  /// Without scopes and parameters, which debuggers give only for some frames.
  std::string Function;
  /// The class or namespace that it is directly in, if the debugger says.
  std::string Scope;
  std::string Path;
  unsigned Line = 0;
  /// The loaded address at which it will go on.
  uint64_t Address = 0;
};

/// A variable that has no parts, or such a part of a variable.
struct Scalar {
  enum class Type { Integer, Pointer, Float };
  /// The text of a pointer whose target is not in memory.
  static constexpr llvm::StringLiteral Implicit = "implicit";

  std::string Variable;
  /// The line that declares the variable, or zero for a parameter.
  unsigned Declared = 0;
  /// The way from the variable to the part, such as ".size" or "[1]".
  std::string Part;
  Type Kind = Type::Integer;
  /// Where the part is in the variable.
  unsigned FirstBit = 0, Bits = 0;
  /// A decimal number or Implicit, if the debugger shows a value.
  std::optional<std::string> Text;
};

/// Why the program has stopped.
struct Event {
  /// The breakpoints that were hit, which are now deleted.
  std::vector<unsigned> Hits;
  bool IsTrap = false;
  bool HasThreads = false;
};

/// A debugger that can be run.
struct DebuggerTool {
  /// Finds the gdb or lldb that \p Name is the name or path of.
  static llvm::Expected<DebuggerTool> find(llvm::StringRef Name);

  std::string Path;
  bool IsLldb = false;
};

/// A session of a debugger. The scripts in salvor_audit/ answer its requests.
class Debugger {
public:
  /// Prepares a session of \p Tool for \p Program.
  Debugger(const DebuggerTool &Tool, const Setup &Common, Run &Program)
      : Tool(Tool), Common(Common), Program(Program) {}

  /// Runs the program up to the runtime's first trap.
  llvm::Error start();

  /// Sets breakpoint \p Number, as `break File:Line` does, if that line has
  /// code.
  llvm::Error breakAt(unsigned Number, llvm::StringRef File, unsigned Line);

  /// Returns the next stop, or nothing if the program has ended or the time
  /// limit has passed.
  llvm::Expected<std::optional<Event>> resume();

  /// Returns the innermost function's frame, after those inlined into it.
  llvm::Expected<std::vector<Frame>> getInnermostFrames();

  /// Returns up to \p Limit callers, as they look from the entry of \p Callee.
  llvm::Expected<std::vector<Frame>> getCallers(uint64_t Callee,
                                                unsigned Limit);

  /// Returns the scalars of frame \p Index of the last list of frames, from
  /// variables of up to \p MostBytes.
  llvm::Expected<std::vector<Scalar>> read(unsigned Index, unsigned MostBytes);

  /// Whether resume() has given up on the program.
  bool WasCutOff = false;

private:
  llvm::Expected<std::optional<std::string>>
  exchange(const llvm::json::Value &Request, Seconds Limit);
  template <typename T> llvm::Expected<T> ask(const llvm::json::Value &Request);

  const DebuggerTool &Tool;
  const Setup &Common;
  Run &Program;
  Descriptor Channel;
};

/// Returns the last name in a debugger's spelling of a function, such as "at"
/// for "std::map<int, int>::at(int const&) const".
llvm::StringRef getBaseName(llvm::StringRef Function);

/// Returns the name that qualifies that one, which is "map" there, or nothing.
llvm::StringRef getScopeName(llvm::StringRef Function);

} // namespace salvor::audit

#endif // SALVOR_LIB_AUDIT_DEBUGGER_H

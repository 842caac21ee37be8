//===- OuterWrapper.h - A wrapper that runs the driver ----------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_TOOLS_SALVOR_OUTERWRAPPER_H
#define SALVOR_TOOLS_SALVOR_OUTERWRAPPER_H

#include "CommandLine.h"

namespace salvor {

/// The wrapper that is the parent of this process, as in `ccache salvor cc`.
class OuterWrapper {
public:
  /// Inspects the parent process. \p Args are the arguments of this process.
  explicit OuterWrapper(const Arguments &Args);

  /// Whether sccache runs `salvor -E FILE` to identify the compiler.
  bool isIdentifyingCompiler() const;

  /// Returns the path of sccache if that has declined to cache this command.
  std::optional<std::string> getWrapperToReapply() const;

  /// Returns the options for `clang -cc1` that add \p Plugin and \p Compiler to
  /// the dependency file, if the wrapper may take its key from that file.
  Arguments getFrontendOptions(const std::string &Plugin,
                               const std::string &Compiler) const;

  /// Whether the wrapper has added -E, to hash or to distribute the output.
  bool isPreprocessing() const { return IsPreprocessing; }

  /// Exits with an error if this is a job of a distcc server, and its client
  /// did not preprocess the inputs of \p Line with the same \p Plugin.
  void checkClientPlugin(const CommandLine &Line,
                         const std::string &Plugin) const;

private:
  /// The wrapper's file name; empty if the parent is not a wrapper.
  std::string Name;
  std::filesystem::path Executable;
  bool IsPreprocessing = false;
  /// Whether the wrapper's command line ends with the arguments of this
  /// process.
  bool IsPassingThrough = false;
};

/// Runs \p Command, which preprocesses to \p OutputPath, and appends line
/// markers for \p Compiler and \p Plugin. Exits with the command's status.
[[noreturn]] void preprocessForWrapper(const Arguments &Command,
                                       const std::string &OutputPath,
                                       const std::string &Plugin,
                                       const std::string &Compiler);

} // namespace salvor

#endif // SALVOR_TOOLS_SALVOR_OUTERWRAPPER_H

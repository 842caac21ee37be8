//===- Identify.cpp - Identify a compiler or a wrapper --------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Identify.h"
#include "Process.h"
#include "salvor/Version.h"
#include "llvm/ADT/STLExtras.h"

#include <array>

using namespace llvm;
using namespace salvor;
namespace fs = std::filesystem;

bool salvor::isCompilerName(StringRef Word) {
  constexpr std::array Substrings{"/", "clang", "gcc", "++"};
  if (is_contained({"cc", "salvor", "salvor-cc"}, Word))
    return true;
  return !Word.starts_with('-') && any_of(Substrings, [&](StringRef Substring) {
    return Word.contains(Substring);
  });
}

bool salvor::isWrapperName(const fs::path &Program) {
  return is_contained({"ccache", "distcc", "sccache"},
                      Program.filename().string());
}

fs::path salvor::findRealCompiler(const std::string &Compiler) {
  fs::path File = findProgram(Compiler);
  if (!isWrapperName(File))
    return File;
  for (const fs::path &Directory : getSearchPath())
    if (fs::path Next = findProgram(Directory / fs::path(Compiler).filename());
        !Next.empty() && !isWrapperName(Next))
      return Next;
  return File;
}

/// Returns whether \p File is PREFIX/bin/clang[-22] and PREFIX/lib/clang/
/// \p Version exists. An empty \p Version matches every version.
static bool hasClangLayout(const fs::path &File, const char *Version) {
  std::error_code Error;
  return is_contained({"clang", "clang-" SALVOR_LLVM_VERSION},
                      File.filename().string()) &&
         fs::exists(File.parent_path().parent_path() / "lib/clang" / Version,
                    Error);
}

bool salvor::isSupportedClangExecutable(const fs::path &File) {
  return hasClangLayout(File, SALVOR_LLVM_VERSION);
}

bool salvor::isSupportedCompiler(const std::string &Compiler) {
  // Running clang takes as long as compiling a small file, so its installation
  // decides where possible.
  if (fs::path File = findRealCompiler(Compiler); hasClangLayout(File, ""))
    return isSupportedClangExecutable(File);
  return runQuery({Compiler, "--version"})
      .Output.contains("clang version " SALVOR_LLVM_VERSION ".");
}
